"""A treebank's tree over our own tokens."""

from itertools import groupby

from treepress.models.parser.analysis import LOOSE, PUNCTUATION, ROOT, Analysis, Words
from treepress.models.parser.tokens import find_tokens
from treepress.models.records import Span
from treepress.models.syntax.treebank import TreebankSentence, TreebankWord


def gold_analysis(sentence: TreebankSentence) -> tuple[list[Span], Analysis]:
    """The tokens and their tree. Words that make one of our tokens are joined."""
    words, text = sentence.words, sentence.text
    ours = find_tokens(text)
    inside = {place for start, end in ours for place in range(start + 1, end)}
    owners, count = [], -1
    for word in words:
        count += word.span.start not in inside
        owners.append(count)
    groups = [list(group) for _, group in groupby(range(len(words)), owners.__getitem__)]
    depths = [_depth(words, index) for index in range(len(words))]
    spans, tags, heads, relations = [], [], [], []
    for group in groups:
        top = words[min(group, key=lambda i: (words[i].penn_tag in PUNCTUATION, depths[i]))]
        spans.append(Span(words[group[0]].span.start, words[group[-1]].span.end))
        tag, relation = _joined([words[index] for index in group], top)
        tags.append(tag)
        relations.append(relation)
        heads.append(owners[top.head] if top.head >= 0 else ROOT)
    if spans[-1] != ours[-1] and spans[-1].end == ours[-1].end and text.endswith("."):
        # The treebanks let the stop of a closing "U.S." stay with it.
        last = spans.pop()
        spans += [Span(last.start, last.end - 1), Span(last.end - 1, last.end)]
        tags, heads, relations = [*tags, "."], [*heads, ROOT], [*relations, "punct"]
        if last.end - last.start == 1 or tags[-2] in PUNCTUATION:
            spans[-2:] = [last]
            del tags[-1], heads[-1], relations[-1]
    _mend(tags, heads, relations)
    return spans, Analysis(Words.of(text, spans), tags, heads, relations)


def _depth(words: tuple[TreebankWord, ...], index: int) -> int:
    depth = 0
    while (index := words[index].head) >= 0:
        depth += 1
    return depth


def _joined(group: list[TreebankWord], top: TreebankWord) -> tuple[str, str]:
    """A token's tag and relation. In the Penn Treebank a hyphenated modifier is an adjective."""
    hyphenated = len(group) > 2 and any(word.penn_tag == "HYPH" for word in group)
    modifies = top.relation == "amod" or (top.relation == "compound" and top.tag != "PROPN")
    if hyphenated and modifies and not (top.penn_tag.startswith("NNP") or top.penn_tag == "CD"):
        return "JJ", "amod"
    return top.penn_tag, top.relation


def _mend(tags: list[str], heads: list[int], relations: list[str]) -> None:
    """Takes punctuation out of the tree, and lifts arcs until there is one root and none cross."""
    words = [token for token, tag in enumerate(tags) if tag not in PUNCTUATION]
    for word in words:
        for _ in tags:
            if heads[word] >= 0 and (tags[heads[word]] in PUNCTUATION or heads[word] == word):
                heads[word] = ROOT if heads[word] == word else heads[heads[word]]
    for token, tag in enumerate(tags):
        if tag in PUNCTUATION:
            heads[token], relations[token] = LOOSE, "punct"
    for word in words:
        if word in _above(heads, word):
            heads[word] = ROOT
    roots = sorted((w for w in words if heads[w] == ROOT), key=lambda w: relations[w] != "root")
    for root in roots:
        heads[root], relations[root] = (ROOT, "root") if root == roots[0] else (roots[0], "dep")
    while crossing := [word for word in words if _crosses(heads, word)]:
        word = min(crossing, key=lambda word: abs(heads[word] - word))
        heads[word] = heads[heads[word]]


def _above(heads: list[int], token: int) -> set[int]:
    found: set[int] = set()
    while (token := heads[token]) >= 0 and token not in found:
        found.add(token)
    return found


def _crosses(heads: list[int], word: int) -> bool:
    head = heads[word]
    between = range(min(head, word) + 1, max(head, word))
    return head >= 0 and any(
        heads[token] != LOOSE and head not in _above(heads, token) for token in between
    )
