"""A stage's work, and which of its failures become rejects."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from treepress.models.errors import TreepressError, UnusableInputError
from treepress.models.records import Reject, Sentence


class Work:
    """Maps `apply` over elements. An element that fails becomes a reject, and the rest go on.

    A failure of the machine or of a service is not the element's fault, so it is raised.
    """

    stage: str
    batch_size = 1

    def setup(self) -> None:
        """Loads what `apply` needs."""

    def apply(self, element: Any) -> Iterable[Any]:
        """The results for one element, among which there may be rejects."""
        raise NotImplementedError

    def apply_all(self, batch: Sequence[Any]) -> Iterable[Any]:
        """The results for up to `batch_size` elements. If it fails, each is tried alone."""
        return [result for element in batch for result in self.apply(element)]

    def origin(self, element: Any) -> tuple[str | None, str | None, str]:
        """The topic, document id and source that a reject of `element` names."""
        record = _record_of(element)
        return record.topic, record.doc_id, record.source

    def on_reject(self, element: Any, reason: str) -> Iterable[Any]:
        """What takes the place of the results of an element that failed."""
        if isinstance(record := _record_of(element), Sentence):
            reason = f"sentence {record.index}: {reason}"
        return [Reject(*self.origin(element), self.stage, reason)]

    def attempt(self, batch: Sequence[Any]) -> list[Any]:
        """The results and rejects of one batch."""
        try:
            return list(self.apply_all(batch))
        except UnusableInputError as error:
            reason = str(error)
        except (TreepressError, OSError, MemoryError, ImportError):
            raise
        except Exception as error:
            reason = f"a fault in treepress ({type(error).__name__}: {error})"
        if len(batch) == 1:
            return list(self.on_reject(batch[0], reason))
        return [result for element in batch for result in self.attempt([element])]

    def attempt_all(self, elements: Iterable[Any]) -> Iterator[Any]:
        """The results and rejects of any number of elements, in order and with no pipeline."""
        self.setup()
        waiting = iter(elements)
        while batch := list(islice(waiting, self.batch_size)):
            yield from self.attempt(batch)


def _record_of(element: Any) -> Any:
    return getattr(element, "sentence", None) or getattr(element, "document", element)
