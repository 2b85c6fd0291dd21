"""Which parser a flag, a URL and the environment ask for."""

import os
from typing import Literal, get_args

from treepress.models.errors import TreepressError

ParserName = Literal["builtin", "corenlp"]
PARSERS: tuple[str, ...] = get_args(ParserName)
BUILTIN, CORENLP = PARSERS

URL_VARIABLE = "TREEPRESS_CORENLP_URL"


def choose_parser(url: str | None = None, name: str | None = None) -> tuple[str | None, str]:
    """The URL of the server to use, if there is one, and the parser's name.

    A URL implies CoreNLP. One in the environment is only a default, which `name` outranks.
    """
    if name is not None and name not in PARSERS:
        raise TreepressError(f"there is no parser named {name!r}; choose {' or '.join(PARSERS)}")
    if name == BUILTIN:
        if url:
            raise TreepressError(
                "--corenlp-url names a CoreNLP server, which --parser builtin does not use; "
                "leave out one of them"
            )
        return None, BUILTIN
    url = url or os.environ.get(URL_VARIABLE) or None
    return url, CORENLP if url or name else BUILTIN
