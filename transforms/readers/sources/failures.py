"""Tells a fault of one file, which is a reject, from an outage of its store, which ends the job."""

import contextlib
import ftplib
from collections.abc import Iterator

from treepress.models.errors import TreepressError, UnusableInputError
from treepress.transforms.readers.sources.parts import Part

_MISSING = "the file does not exist, or is a broken link"
_REFUSED = "the file cannot be opened"
# A timeout, "too early" and "too many requests" are the server's state, and not the file's.
_PASSING_STATUSES = (408, 425, 429)


def file_fault(part: Part, error: Exception) -> str | None:
    """The reason for a reject, if `error` says that this one file cannot be read."""
    if isinstance(error, FileNotFoundError):
        return _MISSING
    if refusal := _refusal(error):
        return f"{_REFUSED} ({refusal})"
    if not isinstance(error, OSError):
        return None
    # bz2 and Parquet have no error type of their own for damage.
    plain = type(error) is OSError and error.errno is None
    if plain and (part.compression == "bz2" or part.format == "parquet"):
        return f"the file is damaged or cut short ({error})"
    return None if "://" in part.url else f"the file cannot be read ({error.strerror or error})"


@contextlib.contextmanager
def contained() -> Iterator[None]:
    """Makes an unforeseen error in work on bytes already read cost one document, not the job."""
    try:
        yield
    except (TreepressError, OSError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise UnusableInputError(
            f"a fault in treepress ({type(error).__name__}: {error})"
        ) from error


def is_out_of_reach(reason: str) -> bool:
    """Whether a reject's reason may hold on one machine and not on another."""
    return reason.startswith((_MISSING, _REFUSED))


def _refusal(error: Exception) -> str | None:
    if isinstance(error, PermissionError | IsADirectoryError):
        return error.strerror or str(error)
    if isinstance(error, ftplib.error_perm):
        return str(error)
    # This is how gcsfs gives a 403.
    if type(error) is OSError and str(error).startswith("Forbidden: "):
        return "HTTP 403"
    # aiohttp's name for it, and Azure's.
    status = getattr(error, "status", None) or getattr(error, "status_code", None)
    if isinstance(status, int) and 400 <= status < 500 and status not in _PASSING_STATUSES:
        return f"HTTP {status}"
    return None
