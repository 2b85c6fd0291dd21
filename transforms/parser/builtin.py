"""The built-in parser in a job: each worker loads its own."""

from collections.abc import Callable
from dataclasses import dataclass, field

from treepress.models.errors import TreepressError
from treepress.models.parser.files import SHIPPED, weights_version
from treepress.models.parser.protocol import Parser
from treepress.transforms.parser.choice import BUILTIN


def _installed_version() -> str:
    return f"{BUILTIN}-{weights_version()}"


@dataclass(frozen=True)
class BuiltinHandle:
    """A `ParserHandle` with nothing to start, share or stop."""

    version: str = field(default_factory=_installed_version)
    batch_size: int = 256
    bytes_a_worker: int = 100_000

    def connect(self) -> Parser:
        from treepress.models.parser.builtin import load_parser

        parser = load_parser()
        if (installed := _installed_version()) != self.version:
            raise TreepressError(
                f"the job's parser is {self.version}, but a worker has {installed} in {SHIPPED}; "
                "install the same treepress on every machine"
            )
        return parser

    def start(self, progress: Callable[[int, int], None] | None = None) -> None:
        pass

    def take_cpu_seconds(self) -> float:
        return 0.0
