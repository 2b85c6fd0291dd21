"""Makes each step of a pipeline seal its failures, for workers that Beam itself runs."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import apache_beam as beam
from apache_beam.typehints.typecheck import AbstractDoFnWrapper

from treepress.runners.engines.failures import sealing


def seal_steps(node: Any) -> None:
    """Wraps every DoFn under the applied transform `node`, but for those that are Beam's own."""
    transform = node.transform
    if isinstance(transform, beam.Create | beam.Reshuffle):
        return
    if isinstance(transform, beam.ParDo):
        transform.fn = transform.dofn = _Sealed(transform.fn)
    for part in node.parts:
        seal_steps(part)


class _Sealed(AbstractDoFnWrapper):  # type: ignore[misc]
    def setup(self) -> None:
        with sealing():
            self.dofn.setup()

    def wrapper(self, method: Callable[..., Any], args: Any, kwargs: Any) -> Iterator[Any] | None:
        with sealing():
            results = method(*args, **kwargs)
        return None if results is None else _each(results)


def _each(results: Iterable[Any]) -> Iterator[Any]:
    with sealing():
        yield from results
