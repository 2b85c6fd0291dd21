import pytest

from treepress.transforms.parser.choice import URL_VARIABLE, choose_parser


@pytest.mark.parametrize(
    ("url", "name", "variable", "chosen"),
    [
        (None, None, "", (None, "builtin")),
        (None, "corenlp", "", (None, "corenlp")),
        ("given:1", None, "set:1", ("given:1", "corenlp")),
        (None, None, "set:1", ("set:1", "corenlp")),
        (None, "corenlp", "set:1", ("set:1", "corenlp")),
        (None, "builtin", "set:1", (None, "builtin")),
    ],
)
def test_flags_outrank_the_environment(url, name, variable, chosen, monkeypatch):
    monkeypatch.setenv(URL_VARIABLE, variable)
    assert choose_parser(url, name) == chosen
