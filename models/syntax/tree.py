"""Constituent trees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_PIECE = re.compile(r"\(([^ \n()]*) ([^ \n()]+)\)|\(([^ \n()]*)|\)")


@dataclass(slots=True, eq=False)
class Node:
    """A constituent over tokens `start` to `end` (exclusive). A tag's node has no children."""

    label: str
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first, left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))


def read_tree(brackets: str) -> Node:
    """The tree written in Penn Treebank brackets, without function tags such as `-TMP`."""
    stack = [Node("", 0, 0)]
    position = 0
    for tag, word, label in _PIECE.findall(brackets):
        if word:
            stack[-1].children.append(Node(tag, position, position + 1))
            position += 1
        elif label:
            node = Node(label.partition("-")[0], position, position)
            stack[-1].children.append(node)
            stack.append(node)
        else:
            stack.pop().end = position
    return stack[0].children[0]
