"""Where tokens begin and end."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treepress.models.errors import UnusableInputError
from treepress.models.parser.tokens import find_tokens, sentence_tokens


@pytest.mark.parametrize(
    "expected",
    [
        "I| ca|n't| say| O'Toole|'s| name|.",
        "They|’re| the| workers|’| boats|,| and| can|not| sail|.",
        "It| cost| US$|5m|,| or| $|1,234.50| (|-5|%|)|.",
        "Mr.| Lee| of| Acme| Corp.| left| the| U.S.| for| the| U.K|.",
        "A| well-known| and/or| U.S.-led| pre-| and| post-war| plan|.",
        "They| won| 2–1| at| 3:45| p.m.| on| May| 5|,|2020|.",
        "He| waited|...| and| left|--|quietly|?!",
        "See| https://a.example/x_(y)?a=1&b=2|.",
        "Mail| (|ann.lee@a.example|)|,| or| try| www.a.example/b|!",
        r"Copy| C:\Users\ann\a.txt| to| ~/docs/b.txt| or| /etc/hosts|.",
        "Run| `rm -rf ./tmp`| with| --force|,| then| `a.b(c=1)`|.",
        "Edit| src/.env| and| $HOME/.config/a.toml|,| then| clone| git@a.example:b/c.git|.",
        "Open| a.example?q=1&b=2|,| localhost:8080/api?x=1| or| https://a.example/b[1]/c|.",
        "The| author(s)| used| C++| at| AT&T|.",
        "``| Hello|,|''| she| said| .",
        "It| fell| in| 1142|.|[|3|]",
        "It| fell| later|.|4",
        "Fans| 👩‍👩‍👧| at| the| cafe\u0301| cheered|.",
    ],
)
def test_tokens(expected):
    text = expected.replace("|", "")
    assert [text[a:b] for a, b in find_tokens(text)] == [t.strip() for t in expected.split("|")]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("ab A1.,'’\"`-/:@()[]\n\\…$%é😀", max_size=40))
def test_tokens_are_in_order_and_lose_only_blanks(text):
    tokens = find_tokens(text)
    assert all(start < end for start, end in tokens)
    assert "".join("".join(text[a:b] for a, b in tokens).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "reason"),
    [(" \u200b\n", "no words"), ("a " * 401, "401 words"), ("a" * 4001, "4,001 characters")],
)
def test_limits(text, reason):
    with pytest.raises(UnusableInputError, match=reason):
        sentence_tokens(text)


def test_white_space_does_not_count_towards_the_limit():
    assert len(sentence_tokens("It" + " " * 5000 + "rained")) == 2
