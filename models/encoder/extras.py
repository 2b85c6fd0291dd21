"""The packages beyond the base install that stock encoders and training need."""

from importlib.util import find_spec

from treepress.models.errors import TreepressError

_NEEDED = ("huggingface_hub", "onnx", "safetensors")


def require_extra(purpose: str, training: bool = False) -> None:
    """Says how to get them, if any is missing."""
    if not all(map(find_spec, (*_NEEDED, "torch") if training else _NEEDED)):
        extra = "neural-train" if training else "neural"
        raise TreepressError(
            f"{purpose} needs the {extra} extra; in treepress's folder, run "
            f"pip install '.[{extra}]'"
        )
