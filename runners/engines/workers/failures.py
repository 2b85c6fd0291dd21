"""Words a worker's failure by its type, and carries the words to the driver.

Spark, Flink and the job servers pass on only the text of a traceback, inside text of their own. So
the worker, which has the exception itself, writes the user's message and seals it in that text.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from treepress.models.errors import TreepressError

SAME_INSTALL = "install the same treepress, with the same extras, on every machine"
# In hexadecimal, which no runner's quoting or escaping changes.
_SEAL = re.compile(r"treepress-message-([0-9a-f]*)-end")


def explain(error: BaseException) -> str:
    """The message for an exception that ended a pipeline, here or on a worker."""
    if message := unseal(str(error)):
        return message
    # Beam raises a copy that names the step, and of another type if it cannot make one.
    while getattr(error, "_tagged_with_step", False) and error.__context__:
        error = error.__context__
    if isinstance(error, TreepressError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "a worker ran out of memory; give each more, or run fewer on a machine"
    if isinstance(error, ImportError):
        return f"a worker cannot load a package ({error}); {SAME_INSTALL}"
    cause = f"{type(error).__name__}: {last_line(str(error))}".removesuffix(": ")
    return f"the pipeline failed: {cause} (TREEPRESS_DEBUG=1 shows the traceback)"


def last_line(text: str) -> str:
    """The line that names the first cause, in a traceback of Python's or of Java's."""
    lines = [line for line in text.splitlines() if line.strip() and not line[0].isspace()]
    return lines[-1].strip() if lines else text.strip()


@contextmanager
def sealing() -> Iterator[None]:
    """On a worker, lets any failure of the block reach the driver's `explain`."""
    try:
        yield
    except Exception as error:
        message = explain(error).encode(errors="surrogatepass")
        raise RuntimeError(f"treepress-message-{message.hex()}-end") from error


def unseal(text: str) -> str | None:
    """The message that a worker sealed in `text`, if one did."""
    sealed = _SEAL.findall(text)
    return bytes.fromhex(sealed[-1]).decode(errors="surrogatepass") if sealed else None
