import pytest

from treepress.models.english.inflection import finite_form


@pytest.mark.parametrize(
    ("participle", "lemma", "forms"),
    [
        ("flooding", "flood", "flooded floods"),
        ("causing", "cause", "caused causes"),
        ("stopping", "stop", "stopped stops"),
        ("carrying", "carry", "carried carries"),
        ("playing", "play", "played plays"),
        ("dying", "die", "died dies"),
        ("agreeing", "agree", "agreed agrees"),
        ("reaching", "reach", "reached reaches"),
        ("going", "go", "went goes"),
        ("winning", "win", "won wins"),
        ("biting", "bite", "bit bites"),
        ("singing", "sing", "sang sings"),
        ("seeing", "see", "saw sees"),
        ("withdrawing", "withdraw", "withdrew withdraws"),
        ("relaying", "relay", "relayed relays"),
        ("having", "have", "had has"),
        ("being", "be", "was is"),
    ],
)
def test_a_participle_becomes_finite(participle, lemma, forms):
    found = [finite_form(participle, lemma, past, plural=False) for past in (True, False)]
    assert found == forms.split()


def test_a_plural_takes_the_bare_verb():
    assert finite_form("crossing", "cross", past=False, plural=True) == "cross"
    assert finite_form("being", "be", past=True, plural=True) == "were"


def test_a_form_with_two_pasts_is_refused():
    assert finite_form("lying", "lie", past=True, plural=False) is None
