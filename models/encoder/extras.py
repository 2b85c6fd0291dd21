"""What training needs beyond the base install."""

from importlib.util import find_spec

from treepress.models.errors import TreepressError

_NEEDED = "torch"


def require_pytorch(purpose: str) -> None:
    """Says how to get it, if it is missing."""
    if not find_spec(_NEEDED):
        raise TreepressError(
            f"{purpose} needs the neural-train extra; in treepress's folder, run "
            "pip install '.[neural-train]'"
        )
