"""What a command says of its job."""

import dataclasses
import datetime
import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from treepress.runners.output.result import Result

if TYPE_CHECKING:
    from rich.text import Text

    from treepress.transforms.parsing import Parsing
    from treepress.transforms.readers.sources.parts import Part


@dataclass(frozen=True)
class Job:
    """What sets one job apart.

    `pipeline` makes the transform from documents to tables, in which a topic's rows depend on that
    topic's documents, `settings` and `models` alone. `table` is the one that users are after, and
    `show` words it for stdout. `warm_up` loads models in each local worker while the parser
    starts. `regroup` makes a transform that gives documents other topics. With `may_be_empty`,
    a `table` with no rows is a quiet night and no failure. `remarks` go to stderr after the commit.
    `for_input` gives the job to run in place of this one, once the input has been listed.
    It is expected to parse `parsed_share` of its input, which decides how many workers pay off.
    With `since_last`, an update marks the documents that are `known`, and keeps what feeds drop.
    """

    name: str
    pipeline: Callable[["Parsing"], Any]
    table: str
    settings: Mapping[str, Any]
    models: Mapping[str, str]
    show: Callable[[Result], Iterable["str | Text"]]
    warm_up: Callable[[], object] | None = None
    regroup: Callable[[], Any] | None = None
    may_be_empty: bool = False
    remarks: Callable[[Result], Iterable[str]] | None = None
    for_input: Callable[[Sequence["Part"]], "Job"] | None = None
    parsed_share: float = 1.0
    since_last: bool = False


def describe(settings: Any) -> dict[str, Any]:
    """A settings dataclass as the manifest holds it. A model's bytes become their digest."""

    def encode(value: object) -> str:
        if isinstance(value, bytes):
            return f"sha256:{hashlib.sha256(value).hexdigest()}"
        if isinstance(value, datetime.date):
            return value.isoformat()
        raise TypeError(f"a manifest cannot hold {type(value).__name__}")

    return dict(json.loads(json.dumps(dataclasses.asdict(settings), default=encode)))
