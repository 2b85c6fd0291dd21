"""brat standoff: a text, and an `.ann` file that marks spans of it.

A modifier is a text-bound annotation whose type is one of the five kinds or a general name such
as `PostModifier`. Attributes named `Type` (or `Kind`) and `Restrictive` may describe it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from treepress.models.clauses.records import KINDS, Label, LabelledText
from treepress.models.errors import UnusableInputError
from treepress.models.records import Span

_SPAN = re.compile(r"(T\S*)\s+(\S+)\s+([0-9]{1,9})(?:[ ;0-9]*)?[ ]([0-9]{1,9})(?:\t(.*)| (\D.*))?")
_ATTRIBUTE = re.compile(r"[AM]\S*\s+(\S+)\s+(\S+)(?:\s+(\S+))?")
_OTHER = re.compile(r"[#*]|[REN]\S*\s")
_GENERAL = re.compile(r"pm|.*(modifier|clause)|(non)?restrictive")
_KIND_NAMES = {kind: kind for kind in KINDS} | {
    "relativeclause": "relative",
    "appositive": "nominal",
    "apposition": "nominal",
    "nonfinite": "verbal",
}
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False, "unknown": None}
_ANSWERS |= {"restrictive": True, "nonrestrictive": False}


@dataclass
class _Mark:
    line: int
    type: str
    span: Span
    quoted: str | None
    attributes: dict[str, str | None] = field(default_factory=dict)


def read_brat(text: str, standoff: str, source: str) -> tuple[LabelledText, set[str]]:
    """The text with its modifiers, and the annotation types that were left out."""
    marks = _marks(standoff, source)
    modifiers = [mark for mark in marks if _is_modifier(mark)]
    text = _as_counted(text, modifiers, source)
    # A binary attribute is written only where it is true.
    binary = any(mark.attributes.get("restrictive", "") is None for mark in modifiers)
    labels = tuple(_label(mark, binary, source) for mark in modifiers)
    return LabelledText(text, labels), {mark.type for mark in marks if not _is_modifier(mark)}


def split_sentences(
    document: LabelledText, segment: Callable[[str], list[Span]]
) -> list[LabelledText]:
    """The document's sentences. One that a label runs out of is joined to the next."""
    labels = sorted(document.labels, key=lambda label: label.span, reverse=True)
    found: list[tuple[Span, list[Label]]] = []
    reached = 0
    for span in segment(document.text):
        if found and span.start < reached:
            before, inside = found.pop()
            span = Span(before.start, span.end)
        else:
            inside = []
        while labels and labels[-1].span.start < span.end:
            inside.append(labels.pop())
            reached = max(reached, inside[-1].span.end)
        found.append((span, inside))
    return [
        LabelledText(
            document.text[start:end],
            tuple(
                Label(
                    Span(max(label.span.start, start) - start, min(label.span.end, end) - start),
                    label.kind,
                    label.restrictive,
                )
                for label in inside
            ),
        )
        for (start, end), inside in found
    ]


def _key(name: str) -> str:
    return re.sub(r"[-_]", "", name.lower())


def _marks(standoff: str, source: str) -> list[_Mark]:
    marks: dict[str, _Mark] = {}
    attributes = []
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", standoff)), 1):
        if match := _SPAN.fullmatch(line):
            if match[1] in marks:
                raise UnusableInputError(f"{source}, line {number}: {match[1]} is defined twice")
            span = Span(int(match[3]), int(match[4]))
            whole = ";" not in line[: match.end(4)]
            marks[match[1]] = _Mark(
                number, match[2], span, (match[5] or match[6]) if whole else None
            )
        elif match := _ATTRIBUTE.fullmatch(line):
            attributes.append((number, match[1], match[2], match[3]))
        elif line and not _OTHER.match(line):
            raise UnusableInputError(
                f"{source}, line {number}: {line[:40]!r} is no brat annotation; a span is "
                "written as T1<tab>Relative 12 32<tab>its text"
            )
    for number, name, target, value in attributes:
        if target in marks:
            marks[target].attributes[_key(name)] = value and _key(value)
        elif target.startswith("T"):
            raise UnusableInputError(f"{source}, line {number}: no span is named {target}")
    return list(marks.values())


def _is_modifier(mark: _Mark) -> bool:
    name = _key(mark.type)
    described = "restrictive" in mark.attributes or mark.attributes.get("type") in _KIND_NAMES
    return described or name in _KIND_NAMES or _GENERAL.fullmatch(name) is not None


def _as_counted(text: str, marks: list[_Mark], source: str) -> str:
    """The text with the line ends that the offsets assume, which git or an editor may change."""
    plain = re.sub(r"\r\n?", "\n", text)
    for form in (text, plain, plain.replace("\n", "\r\n"), "\ufeff" + text):
        if all(_is_at(mark, form) for mark in marks):
            return form
    wrong = next(mark for mark in marks if not _is_at(mark, text))
    raise UnusableInputError(
        f"{source}, line {wrong.line}: characters {wrong.span.start} to {wrong.span.end} of the "
        f"text are {text[slice(*wrong.span)][:40]!r}, not the marked words; "
        "restore the text that was annotated"
    )


def _is_at(mark: _Mark, text: str) -> bool:
    start, end = mark.span
    same = mark.quoted is None or text[start:end].split() == mark.quoted.split()
    return start < end <= len(text) and same


def _label(mark: _Mark, binary: bool, source: str) -> Label:
    name, attributes = _key(mark.type), mark.attributes
    kind = attributes.get("type") or attributes.get("kind")
    if kind is not None and kind not in _KIND_NAMES:
        raise UnusableInputError(
            f"{source}, line {mark.line}: the kind is {kind!r}; choose one of {', '.join(KINDS)}"
        )
    restrictive = _ANSWERS.get(name, False if binary else None)
    for attribute in attributes.keys() & {"restrictive", "restrictiveness"}:
        if (answer := attributes[attribute] or "yes") not in _ANSWERS:
            raise UnusableInputError(
                f"{source}, line {mark.line}: restrictive is {answer!r}; choose yes, no or unknown"
            )
        restrictive = _ANSWERS[answer]
    return Label(mark.span, _KIND_NAMES.get(kind or name), restrictive)
