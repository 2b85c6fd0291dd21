"""Shortens a batch of parsed sentences."""

from collections.abc import Iterator, Sequence

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import Compression, CompressionSettings
from treepress.models.records import Span
from treepress.transforms.records import Compressed, Parsed
from treepress.transforms.work.base import Work


class Compress(Work):
    """Turns each `Parsed` into a `Compressed`. Code and tables stay whole, under any limit."""

    stage = "compress"
    batch_size = 256

    def __init__(self, settings: CompressionSettings) -> None:
        self.settings = settings

    def setup(self) -> None:
        self._compressor = load_compressor(self.settings)

    def apply_all(self, batch: Sequence[Parsed]) -> Iterator[Compressed]:
        prose = [each.parse for each in batch if not each.sentence.as_written]
        found = iter(self._compressor.compress_all(prose) if prose else ())
        for sentence in (each.sentence for each in batch):
            whole = Compression(sentence.text, 0, (Span(0, len(sentence.text)),), ())
            yield Compressed(sentence, (whole,) if sentence.as_written else tuple(next(found)))
