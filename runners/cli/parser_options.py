"""The flags that choose a parser, for every command that parses."""

from collections.abc import Callable
from typing import Any

import click

from treepress.models.errors import TreepressError
from treepress.transforms.parser.choice import PARSERS, choose_parser


def _check(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    """Click takes flags in the order given, so whichever comes second sees both."""
    given: dict[Any, Any] = {**context.params, parameter.name: value}
    url, name = (given.get(key) for key in ("corenlp_url", "parser_name"))
    try:
        if isinstance(url, str) and isinstance(name, str):
            choose_parser(url, name)
    except TreepressError as error:
        raise click.UsageError(str(error), context) from error
    return value


_OPTIONS = (
    click.option(
        "--parser",
        "parser_name",
        type=click.Choice(PARSERS),
        callback=_check,
        help="What parses the sentences; corenlp needs Java. [default: builtin]",
    ),
    click.option(
        "--corenlp-url",
        metavar="URL",
        callback=_check,
        help="Use a CoreNLP server that already runs. Implies --parser corenlp.",
    ),
)


def parser_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags, and passes them as `corenlp_url` and `parser_name`, for `open_parser`."""
    for option in reversed(_OPTIONS):
        option(function)
    return function
