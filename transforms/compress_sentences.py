"""Shortens parsed sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import apache_beam as beam

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.settings import CompressionSettings
from treepress.transforms.records import Compressed, Parsed
from treepress.transforms.step import Outcome, Step, Transform, run_step


@dataclass
class CompressSentences(Transform):
    """Turns each `Parsed` into a `Compressed`."""

    settings: CompressionSettings = field(default_factory=CompressionSettings)

    def expand(self, parsed: beam.PCollection) -> Outcome:
        return run_step(parsed, _Compress(self.settings))


class _Compress(Step):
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
