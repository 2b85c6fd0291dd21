"""An encoder in two parts, so that other models can read the states of its lower layers."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from onnx import TensorProto, helper, load_from_string

from treepress.models.encoder.definition import Floats
from treepress.models.encoder.pieces import Reading
from treepress.models.encoder.runtime import Encoder

TRUNK_LAYERS = 4
# 36 MB: two batches of sentences, which is as far as the parser runs ahead of the judge.
_PIECES_KEPT = 24_000


class Trunk:
    """Safe to share between threads. A text that was read lately is not read again."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._recent: OrderedDict[tuple[int, ...], Floats] = OrderedDict()
        self._pieces, self._lock = 0, threading.Lock()

    def states(self, readings: Sequence[Reading]) -> list[Floats]:
        """For each text, a row for each piece."""
        keys = [(*reading.pieces, *reading.shapes) for reading in readings]
        with self._lock:
            found = {key: self._recent[key] for key in keys if key in self._recent}
        new = {key: each for key, each in zip(keys, readings, strict=True) if key not in found}
        found.update(zip(new, self._encoder.by_piece([*new.values()]), strict=True))
        with self._lock:
            for key in new.keys() - self._recent.keys():
                self._recent[key] = found[key]
                self._pieces += len(found[key])
            while self._pieces > _PIECES_KEPT:
                self._pieces -= len(self._recent.popitem(last=False)[1])
        return [found[key] for key in keys]


def divided(content: bytes) -> tuple[bytes, bytes]:
    """An exported graph, as those of the trunk and of the rest. A shallow one is all trunk."""
    model = load_from_string(content)
    whole, nodes = model.graph, list(model.graph.node)
    # The embeddings have one normalization, and each layer ends with its second.
    norms = [place for place, node in enumerate(nodes) if node.op_type == "LayerNormalization"]
    end = norms[: 2 * TRUNK_LAYERS + 1][-1] + 1
    joint = helper.make_tensor_value_info(nodes[end - 1].output[0], TensorProto.FLOAT, None)
    joint.type.CopyFrom(whole.input[0].type)
    graphs = []
    for part, ends in (
        (nodes[:end], (whole.input, [joint])),
        (nodes[end:], ([joint], whole.output)),
    ):
        used = {name for node in part for name in node.input}
        constants = [each for each in whole.initializer if each.name in used]
        graph = helper.make_graph(part, whole.name, *ends, constants)
        made = helper.make_model(graph, opset_imports=model.opset_import)
        made.ir_version = model.ir_version
        graphs.append(made.SerializeToString())
    return graphs[0], graphs[1]
