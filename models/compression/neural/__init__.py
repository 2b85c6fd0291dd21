"""Word scores from a small fine-tuned encoder. This needs the `neural` extra."""

from importlib.util import find_spec

from treepress.models.errors import TreepressError

_NEEDED = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


def require_extra(training: bool = False) -> None:
    """Says how to get the packages that this one imports, if any is missing."""
    if not all(map(find_spec, (*_NEEDED, "torch") if training else _NEEDED)):
        extra = "neural-train" if training else "neural"
        raise TreepressError(
            f"the neural scorer needs the {extra} extra; in treepress's folder, run "
            f"pip install '.[{extra}]'"
        )
