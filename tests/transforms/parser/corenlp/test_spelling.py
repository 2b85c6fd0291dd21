import pytest

from treepress.models.parser.tokens import find_tokens
from treepress.transforms.parser.corenlp.spelling import spell_tokens


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ('"Go," he said ("now").', "`` Go , '' he said ( `` now '' ) ."),
        ('He said " go " and " stay " .', "He said `` go '' and `` stay '' ."),
        ("“It’s ‘ours’” — ``or not''…", "`` It 's ` ours ' '' -- `` or not '' ..."),
        ("The boys' 'den' fell", "The boys ' ` den ' fell"),
        ("Call `f(a, b)` now", "Call 'f-LRB-a,_b-RRB-' now"),
    ],
)
def test_tokens_are_spelt_as_in_the_treebank(text, sent):
    assert spell_tokens(text, find_tokens(text)) == sent.split()
