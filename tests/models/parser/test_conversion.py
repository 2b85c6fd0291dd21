"""From Universal Dependencies to Stanford's relations and constituents."""

import re
from random import Random

import numpy as np
import pytest

from treepress.models.parser.analysis import LOOSE, PUNCTUATION, Analysis, Words
from treepress.models.parser.builtin import make_parse
from treepress.models.parser.eisner import best_trees
from treepress.models.records import Span


def converted(rows):
    """Each row is a form, a tag, a head that counts from 1, and a relation."""
    forms, tags, heads, relations = map(list, zip(*rows, strict=True))
    text = " ".join(forms)
    tokens = [Span(*found.span()) for found in re.finditer(r"\S+", text)]
    heads = [
        LOOSE if tag in PUNCTUATION else int(h) - 1 for tag, h in zip(tags, heads, strict=True)
    ]
    return make_parse(text, tokens, Analysis(Words.of(text, tokens), tags, heads, relations), ())


@pytest.mark.parametrize(
    ("universal", "stanford", "brackets"),
    [
        (
            "Ann/NNP/3/nsubj Lee/NNP/1/flat left/VBD/0/root on/IN/6/case May/NNP/6/nmod:unmarked "
            "5/CD/3/obl ././0/punct",
            "nn:Lee nsubj:left root prep:left pobj:on num:May punct:left",
            "(S (NP Ann Lee) (VP left (PP on (NP May 5))) .)",
        ),
        (
            "It/PRP/6/nsubj is/VBZ/6/cop not/RB/6/advmod in/IN/6/case the/DT/6/det barn/NN/0/root",
            "nsubj:is root neg:is prep:is det:barn pobj:in",
            "(S (NP It) (VP is not (PP in (NP the barn))))",
        ),
        (
            "She/PRP/4/nsubj was/VBD/4/cop a/DT/4/det pilot/NN/0/root and/CC/6/cc flew/VBD/4/conj",
            "nsubj:pilot cop:pilot det:pilot root cc:pilot conj:pilot",
            "(S (NP She) (VP (VP was (NP a pilot)) and (VP flew)))",
        ),
        (
            "Shut/VBN/0/root because/IN/4/case of/IN/2/fixed ice/NN/1/obl and/CC/7/cc "
            "by/IN/7/case order/NN/4/conj",
            "root mwe:of prep:Shut pobj:of cc:of conj:of pobj:by",
            "(S (VP Shut (PP (PP because of (NP ice)) and (PP by (NP order)))))",
        ),
        (
            "Lee/NNP/6/nsubj ,/,/0/punct who/WP/4/nsubj won/VBD/1/acl:relcl ,/,/0/punct "
            "left/VBD/0/root after/IN/8/mark eating/VBG/6/advcl to/TO/10/mark rest/VB/6/advcl",
            "nsubj:left punct:Lee nsubj:won rcmod:Lee punct:Lee root prep:left pcomp:after "
            "aux:rest vmod:left",
            "(S (NP (NP Lee) , (SBAR (WHNP who) (S (VP won))) ,) "
            "(VP left (PP after (S (VP eating))) (S (VP to (VP rest)))))",
        ),
        (
            "Lee/NNP/3/nmod:poss 's/POS/1/case aim/NN/6/nsubj:outer is/VBZ/6/cop to/TO/6/mark "
            "win/VB/0/root (/-LRB-/0/punct today/NN/6/obl:unmarked )/-RRB-/0/punct",
            "poss:aim possessive:Lee nsubj:is root aux:win xcomp:is punct:today tmod:win "
            "punct:today",
            "(S (NP (NP Lee 's) aim) (VP is (S (VP to (VP win (PRN -LRB- (NP today) -RRB-))))))",
        ),
    ],
)
def test_conversion(universal, stanford, brackets):
    parse = converted(word.split("/") for word in universal.split())
    arcs = zip(parse.relations, parse.heads, strict=True)
    assert " ".join(f"{r}:{parse.words[h]}" if h >= 0 else r for r, h in arcs) == stanford
    assert re.sub(r"\([^ ()]+ ([^ ()]+)\)", r"\1", parse.brackets) == f"(ROOT {brackets})"


def test_any_tree_at_all_stays_projective_and_agrees_with_its_constituents():
    tags = "NN NNP VBD VBG IN TO CD JJ RB WP CC POS , , -LRB- -RRB- `` '' .".split()  # noqa: SIM905
    relations = (  # noqa: SIM905
        "case case mark cop cc conj flat fixed nsubj nsubj:outer obj obl nmod nmod:unmarked aux "
        "acl advcl advmod amod compound appos acl:relcl ccomp expl csubj parataxis dep"
    ).split()
    for seed in range(1500):
        random = Random(seed)
        chosen = random.choices(tags, k=random.randint(1, 12))
        words = [0, *[place for place, tag in enumerate(chosen, 1) if tag not in PUNCTUATION]]
        scores = np.random.default_rng(seed).normal(size=(3, len(words), len(words)))
        heads = dict(zip(words[1:], best_trees([scores.astype(np.float32)])[0], strict=True))
        rows = []
        for place, tag in enumerate(chosen, 1):
            relation = random.choice(relations) if heads.get(place) else "root"
            form = random.choice(["may", "not", "by", "x"])
            rows.append(
                (form, tag, words[heads.get(place, 0)], relation if place in heads else "punct")
            )
        parse = converted(rows)
        assert not parse.failed, seed
        assert [node.label for node in parse.tree.walk() if not node.children] == chosen, seed
        for token in range(len(parse)):
            below = parse.subtree(token)
            assert below == list(range(below[0], below[-1] + 1)), seed
