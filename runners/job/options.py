"""What a user can ask of any job."""

from dataclasses import dataclass, field

from treepress.models.errors import TreepressError
from treepress.runners.engines.options import EngineOptions
from treepress.transforms.readers.sources.options import ReadOptions


@dataclass(frozen=True)
class JobOptions(EngineOptions):
    """What to read, where to write and where to run."""

    inputs: tuple[str, ...]
    read: ReadOptions = field(default_factory=ReadOptions)
    output: str | None = None
    parser_name: str | None = None
    corenlp_url: str | None = field(default=None, repr=False)
    overwrite: bool = False
    update: bool = False
    allow_removals: bool = False
    strict: bool = False
    quiet: bool = False
    json: bool = False

    def __post_init__(self) -> None:
        if self.output is not None and self.output.strip() in ("", "-"):
            raise TreepressError("-o needs a folder or URL; leave it out to print the result")
        if self.overwrite and self.update:
            raise TreepressError("--overwrite starts afresh and --update does not; choose one")
        if self.update and self.output is None:
            raise TreepressError("--update needs -o, the output folder to bring up to date")
        if self.allow_removals and not self.update:
            raise TreepressError("--allow-removals needs --update; no other run keeps old rows")
        super().__post_init__()
