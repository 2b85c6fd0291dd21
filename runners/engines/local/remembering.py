"""Spares Beam working the same things out again, which is half the time of a small job."""

from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any

from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.transforms import core

_inspect = core.get_function_args_defaults


class RememberingOptions(PipelineOptions):  # type: ignore[misc]
    """Beam asks for a view at every step, and builds a parser of flags for each."""

    def view_as(self, cls: Any) -> Any:
        return _view(self, cls)


@lru_cache(maxsize=32)
def _view(options: Any, kind: Any) -> Any:
    return PipelineOptions.view_as(options, kind)


def remember_signatures() -> None:
    """Beam inspects every method of a `DoFn` each time that it asks whether that has state."""
    core.get_function_args_defaults = _arguments


def _arguments(function: Any) -> Any:
    if isinstance(function, MethodType) and isinstance(function.__func__, FunctionType):
        return tuple(map(list, _of_method(function.__func__)))
    return _inspect(function)


@lru_cache(maxsize=1024)
def _of_method(function: FunctionType) -> Any:
    return _inspect(MethodType(function, object))
