"""Shortens parsed sentences."""

from dataclasses import dataclass, field

import apache_beam as beam

from treepress.models.compression.settings import CompressionSettings
from treepress.transforms.step import Outcome, Step, Transform, run_step
from treepress.transforms.work.compress import Compress


@dataclass
class CompressSentences(Transform):
    """Turns each `Parsed` into a `Compressed`."""

    settings: CompressionSettings = field(default_factory=CompressionSettings)

    def expand(self, parsed: beam.PCollection) -> Outcome:
        return run_step(parsed, _Compress(self.settings))


class _Compress(Compress, Step):
    pass
