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
from treepress.models.compression.settings import TRAINABLE
from treepress.models.errors import TreepressError

FORMAT = "treepress-compressor"
FORMAT_VERSION = 1
MAX_BYTES = 256 << 20

JUDGED = "judged"
"""The default rules' bonus, where it was set with the judge."""
# One named "default" was set under rules that allowed far less, and would now cut too much. It may
# lie no further than this below the grammar's, which is about what the judge charges a word.
_FOR_THE_JUDGE = -300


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
    neural_bonuses: dict[str, int] = field(default_factory=dict)

    def bonus(self, rules: str, neural: bool) -> int:
        """The score for each kept word under a rule set."""
        bonuses = self.neural_bonuses if neural else self.bonuses
        if rules != "default":
            return bonuses.get(rules, 0)
        unjudged = max(bonuses.get("default", 0), bonuses.get("grammar", 0) + _FOR_THE_JUDGE)
        return bonuses.get(JUDGED, unjudged)

    @cached_property
    def weights(self) -> NDArray[np.int16]:
        """The whole weight table."""
        table = np.zeros(TABLE_SIZE, dtype=np.int16)
        table[self.slots] = self.values
        return table


@dataclass(frozen=True, eq=False)
class Adapter:
    """What fits a base encoder to the model's styles, in their alphabetical order."""

    base: str
    base_digest: str
    arrays: dict[str, NDArray[np.float16]]


@dataclass(frozen=True)
class Model:
    """One kind of compressor in one style or several."""

    compressor: str
    lexical: bool
    styles: dict[str, Style]
    adapter: Adapter | None = None

    def style_for(self, name: str) -> str:
        """The style to use when `name` is asked for. A model with just one has no choice."""
        if len(self.styles) == 1:
            return next(iter(self.styles))
        if name not in self.styles:
            raise TreepressError(
                f"the model has no {name} style; choose one of {', '.join(self.styles)}"
            )
        return name

    def to_bytes(self) -> bytes:
        """The content of the model's file."""
        header = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "compressor": self.compressor,
            "lexical": self.lexical,
            "styles": {
                name: {"rate": s.rate, "bonuses": s.bonuses, "neural_bonuses": s.neural_bonuses}
                for name, s in self.styles.items()
            },
            "base": self.adapter and [self.adapter.base, self.adapter.base_digest],
        }
        arrays: dict[str, np.ndarray] = {
            "header": np.frombuffer(json.dumps(header, sort_keys=True).encode(), np.uint8)
        }
        for name, style in self.styles.items():
            # The steps between slots compress far better than the slots do.
            arrays[f"{name}.steps"] = np.diff(style.slots, prepend=0).astype("<u4").view(np.uint8)
            arrays[f"{name}.values"] = style.values.astype("<i2").view(np.uint8)
            arrays[f"{name}.tagger"] = np.frombuffer(style.tagger, np.uint8)
        if self.adapter:
            arrays |= {f"adapter.{name}": array for name, array in self.adapter.arrays.items()}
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
                {rules: int(bonus) for rules, bonus in style.get("neural_bonuses", {}).items()},
            )
            for name, style in header["styles"].items()
        }
        for style in styles.values():
            if (
                len(style.slots) != len(style.values)
                or (style.slots.view(np.uint32) >= TABLE_SIZE).any()
            ):
                raise ValueError("weights")
        adapter = None
        if header.get("base"):
            base, digest = header["base"]
            names = [name for name in arrays if name.startswith("adapter.")]
            adapter = Adapter(base, digest, {n.removeprefix("adapter."): arrays[n] for n in names})
        if header["compressor"] not in TRAINABLE:
            raise ValueError(header["compressor"])
        return cls(header["compressor"], header["lexical"], styles, adapter)
