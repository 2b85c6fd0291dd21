from dataclasses import replace

from treepress.models.compression.expanded import expand
from treepress.models.syntax.outline import Outline


def test_constituents_are_copied_down_until_the_leaves_align(parse):
    brackets = (
        "(ROOT (S (ADVP (RB Sadly)) (, ,) (NP (DT the) (NN dog)) "
        "(VP (VBD slept) (PP (IN in) (NP (DT the) (NN barn)))) (. .)))"
    )
    sentence = replace(parse("Sadly, the dog slept in the barn."), brackets=brackets)
    tree = expand(Outline(sentence))
    levels = [[tree.labels[node] for node in dict.fromkeys(level[1:-1])] for level in tree.levels]
    assert levels == [
        ["S"],
        ["ADVP", "NP", "VP"],
        ["ADVP", "NP", "VP'", "PP"],
        ["ADVP", "NP", "VP'", "PP'", "NP"],
        ["RB", "DT", "NN", "VBD", "IN", "DT", "NN"],
    ]
