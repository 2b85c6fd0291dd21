"""A trained compressor, and its file: a NumPy archive of plain arrays with a JSON header."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from treepress.models.compression.features import TABLE_SIZE
from treepress.models.errors import TreepressError

FORMAT = "treepress-compressor"
FORMAT_VERSION = 1
MAX_BYTES = 256 << 20
TRAINABLE = ("tree", "leaves", "crf")


@dataclass(frozen=True)
class Style:
    """What was learnt from one corpus.

    `bonuses` is the score for each kept word that, under each rule set, makes compressions as long
    as people's, who keep `rate` of the words. A perceptron has `slots` and `values`, the weights
    that are not zero. A CRF has `tagger`, in crfsuite's own format.
    """

    rate: float
    bonuses: dict[str, int]
    slots: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, dtype=np.int32))
    values: NDArray[np.int16] = field(default_factory=lambda: np.zeros(0, dtype=np.int16))
    tagger: bytes = b""

    @cached_property
    def weights(self) -> NDArray[np.int16]:
        """The whole weight table."""
        table = np.zeros(TABLE_SIZE, dtype=np.int16)
        table[self.slots] = self.values
        return table


@dataclass(frozen=True)
class Model:
    """One kind of compressor in one style or several."""

    compressor: str
    lexical: bool
    styles: dict[str, Style]

    def style(self, name: str) -> Style:
        """The style of that name. A model with just one has no need of the name."""
        if len(self.styles) == 1:
            return next(iter(self.styles.values()))
        if name not in self.styles:
            raise TreepressError(
                f"the model has no {name} style; choose one of {', '.join(self.styles)}"
            )
        return self.styles[name]

    def to_bytes(self) -> bytes:
        """The content of the model's file."""
        header = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "compressor": self.compressor,
            "lexical": self.lexical,
            "styles": {n: {"rate": s.rate, "bonuses": s.bonuses} for n, s in self.styles.items()},
        }
        arrays = {"header": np.frombuffer(json.dumps(header, sort_keys=True).encode(), np.uint8)}
        for name, style in self.styles.items():
            # The steps between slots compress far better than the slots do.
            arrays[f"{name}.steps"] = np.diff(style.slots, prepend=0).astype("<u4").view(np.uint8)
            arrays[f"{name}.values"] = style.values.astype("<i2").view(np.uint8)
            arrays[f"{name}.tagger"] = np.frombuffer(style.tagger, np.uint8)
        content = io.BytesIO()
        np.savez_compressed(content, allow_pickle=False, **arrays)
        return content.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Model":
        """Reads what `to_bytes` wrote."""
        try:
            return cls._read(content)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            LookupError,
            TypeError,
            ValueError,
        ) as error:
            raise TreepressError(
                "the model is damaged or is not a compressor; "
                "make one with `treepress train compressor`"
            ) from error

    @classmethod
    def _read(cls, content: bytes) -> "Model":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise TreepressError(f"the model unpacks to over {MAX_BYTES >> 20} MB, the limit")
        arrays = np.load(io.BytesIO(content), allow_pickle=False)
        header = json.loads(arrays["header"].tobytes())
        if header["format"] != FORMAT:
            raise ValueError(header["format"])
        if header["format_version"] > FORMAT_VERSION:
            raise TreepressError(
                f"the model has format {header['format_version']} and this treepress reads up to "
                f"{FORMAT_VERSION}; upgrade treepress"
            )
        styles = {
            name: Style(
                float(style["rate"]),
                {rules: int(bonus) for rules, bonus in style["bonuses"].items()},
                arrays[f"{name}.steps"].view("<u4").cumsum(dtype=np.int32),
                arrays[f"{name}.values"].view("<i2"),
                arrays[f"{name}.tagger"].tobytes(),
            )
            for name, style in header["styles"].items()
        }
        for style in styles.values():
            if (
                len(style.slots) != len(style.values)
                or (style.slots.view(np.uint32) >= TABLE_SIZE).any()
            ):
                raise ValueError("weights")
        return cls(TRAINABLE[TRAINABLE.index(header["compressor"])], header["lexical"], styles)
