import pytest

from treepress.transforms.readers.plain.raised import spell_raised


@pytest.mark.parametrize(
    ("before", "raised", "text"),
    [
        ("held 10", "6", "held 10⁶"),
        ("3 × 10", "–12 ", "3 × 10⁻¹² "),
        ("2", "n", "2^n"),
        ("10", "2.5", "10^2.5"),
        ("40 km", "2", "40 km²"),
        ("40 metres", "2", "40 metres²"),
        ("tonnes a year", "-1", "tonnes a year⁻¹"),
        ("the 21", "st", "the 21st"),
        ("rose to 48", "2", "rose to 48²"),
        ("rose to 48", "2,3", "rose to 48"),
        ("rose to 48.", "2", "rose to 48."),
        ("rose 4%", "12", "rose 4%"),
        ("in 2019", "3", "in 2019"),
        ("the residents", "a", "the residents"),
        ("the residents", "† ", "the residents "),
    ],
)
def test_raised_text_never_joins_a_figure(before, raised, text):
    assert before + spell_raised(before, raised) == text
