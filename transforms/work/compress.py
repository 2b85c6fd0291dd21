"""Shortens a batch of parsed sentences."""

from collections.abc import Iterator, Sequence

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import CompressionSettings
from treepress.transforms.records import Compressed, Parsed
from treepress.transforms.work.base import Work


class Compress(Work):
    """Turns each `Parsed` into a `Compressed`."""

    stage = "compress"
    batch_size = 256

    def __init__(self, settings: CompressionSettings) -> None:
        self.settings = settings

    def setup(self) -> None:
        self._compressor = load_compressor(self.settings)

    def apply_all(self, batch: Sequence[Parsed]) -> Iterator[Compressed]:
        found = self._compressor.compress_all([parsed.parse for parsed in batch])
        for parsed, compressions in zip(batch, found, strict=True):
            yield Compressed(parsed.sentence, tuple(compressions))
