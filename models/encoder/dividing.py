"""Divides an exported graph after its trunk, as a worker starts.

The `onnx` package takes as long to import as the parser does to load. So this declares the few
fields of onnx.proto that it needs, and protobuf carries the others along unread.
"""

from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

TRUNK_LAYERS = 4
# Each field's name, number and type. A "*" marks one that is repeated.
_MESSAGES = {
    "Model": [("graph", 7, "Graph")],
    "Graph": [
        ("node", 1, "*Node"),
        ("initializer", 5, "*Tensor"),
        ("input", 11, "*Value"),
        ("output", 12, "*Value"),
    ],
    "Node": [("input", 1, "*string"), ("output", 2, "*string"), ("op_type", 4, "string")],
    "Tensor": [("name", 8, "string")],
    "Value": [("name", 1, "string")],
}


def divided(content: bytes) -> tuple[bytes, bytes]:
    """The graphs of the trunk and of the rest. A shallow one is all trunk."""
    lower, upper = (_model_class().FromString(content) for _ in range(2))
    nodes = lower.graph.node
    # The embeddings have one normalization, and each layer ends with its second.
    norms = [place for place, node in enumerate(nodes) if node.op_type == "LayerNormalization"]
    end = norms[: 2 * TRUNK_LAYERS + 1][-1] + 1
    # The states have the type of the vectors that go in.
    upper.graph.input[0].name = nodes[end - 1].output[0]
    lower.graph.output[0].CopyFrom(upper.graph.input[0])
    del lower.graph.node[end:], upper.graph.node[:end]
    for graph in lower.graph, upper.graph:
        used = {name for node in graph.node for name in node.input}
        for place in reversed(range(len(graph.initializer))):
            if graph.initializer[place].name not in used:
                del graph.initializer[place]
    return lower.SerializeToString(), upper.SerializeToString()


@cache
def _model_class() -> Any:
    file = descriptor_pb2.FileDescriptorProto(name="graph.proto")
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for field_name, number, kind in fields:
            field = message.field.add(name=field_name, number=number)
            field.label = field.LABEL_REPEATED if kind[0] == "*" else field.LABEL_OPTIONAL
            if kind.endswith("string"):
                field.type = field.TYPE_STRING
            else:
                field.type, field.type_name = field.TYPE_MESSAGE, kind.lstrip("*")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))
