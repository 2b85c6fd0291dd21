"""The flags that choose a compressor, for every command that compresses."""

import functools
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from treepress.models.compression.settings import (
    COMPRESSORS,
    RULE_SETS,
    SCORERS,
    SOLVERS,
    STYLES,
    CompressionSettings,
)
from treepress.runners.cli.options import wrong_usage

_DEFAULTS = CompressionSettings()


def _choice(name: str, choices: tuple[str, ...], line: str) -> Any:
    default = getattr(_DEFAULTS, name)
    return click.option(
        f"--{name}", type=click.Choice(choices), default=default, show_default=True, help=line
    )


_OPTIONS = (
    _choice("style", STYLES, "Whose edits to imitate."),
    _choice("compressor", COMPRESSORS, "The method."),
    _choice("scorer", SCORERS, "What scores the words; neural fetches a model."),
    _choice("solver", SOLVERS, "Both are exact; pulp is the slow reference."),
    _choice("rules", RULE_SETS, "What every compression must obey."),
    click.option(
        "--lexical/--no-lexical",
        default=_DEFAULTS.lexical,
        help="Use features that name words, or only those on syntax.",
    ),
    click.option(
        "--model",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        metavar="PATH",
        help="A model from `treepress train compressor`.",
    ),
    click.option(
        "--encoder",
        type=click.Path(exists=True, file_okay=False, resolve_path=True),
        metavar="FOLDER",
        help="A folder with the neural scorer's base model, in place of the hub's.",
    ),
)


def model_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags that choose a model, and passes them as `settings`.

    Any other flag of the command that is named as a field of the settings goes into them too.
    """

    @functools.wraps(function)
    def run(**values: Any) -> None:
        names = [field.name for field in fields(CompressionSettings) if field.name in values]
        chosen = {name: values.pop(name) for name in names}
        chosen["model"] = chosen["model"] and chosen["model"].read_bytes()
        with wrong_usage():
            settings = CompressionSettings(**chosen)
        function(settings=settings, **values)

    for option in reversed(_OPTIONS):
        option(run)
    return run
