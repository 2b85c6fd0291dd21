import re

import pytest

import treepress

MANUAL = """# tidewise

A tool that predicts the tides of shallow harbours. It runs on a laptop.

## Installing

Get it from the package index:

```sh
pip install  tidewise --pre   # `` and _ stay
```

## Flags

| Flag | Meaning | Default |
|---|---|---|
| `--port` | The port to listen on | 8123 |
| `--depth` | The least depth of a berth | 4 m |
| `--quiet` | Print nothing | off |

## retries

How often a gauge is asked again. The default value is 3.

## timeout

How long a gauge may take. The default value is 20.

## Sources

The readings can come from these instruments:

- a pressure gauge
- a radar on the quay

## Hooks

- `on_flood`: Called as the water starts to rise. It receives the station's name.
- `on_ebb`: Called as the water starts to fall.
"""
CHAT = """dana: morning all
lee: the coffee machine is broken again
dana: what port is the staging db on?
omar: ugh
lee: 6543
omar: are we still releasing on the 12th?
lee: no, on the 19th
dana: got the quote for the monitoring plan
lee: how much?
dana: 480 a month
"""


def ask(text, query, words=40, **chosen):
    summary = treepress.summarize(text, words, query=query, stock_models="none", **chosen)
    assert summary.words <= words
    for line in summary.lines:
        assert list(line.kept) == sorted(line.kept)
        kept = " ".join(line.source[start:end] for start, end in line.kept)
        assert re.findall(r"\w+", kept.lower()) == re.findall(r"\w+", line.text.lower())
    return summary


@pytest.fixture
def manual(tmp_path):
    (tmp_path / "manual.md").write_text(MANUAL)
    return tmp_path / "manual.md"


@pytest.mark.parametrize(
    ("query", "line"),
    [
        (
            "How do I install it with pip?",
            "Installing: Get it from the package index:\n"
            "```sh\npip install  tidewise --pre   # `` and _ stay\n```",
        ),
        (
            "Which port does it listen on?",
            "Flags:\n| Flag | Meaning | Default |\n| `--port` | The port to listen on | 8123 |",
        ),
        (
            "Can it use radar?",
            "Sources: The readings can come from these instruments: a radar on the quay",
        ),
    ],
)
def test_code_a_row_or_an_item_is_a_line_with_what_leads_into_it(manual, query, line):
    assert ask(manual, query).lines[0].text == line


def test_a_line_keeps_its_heading(manual):
    text = ask(manual, "What is the default timeout?", 8).text
    assert text == "timeout: The default value is 20."


def test_an_items_later_sentence_keeps_its_term(manual):
    text = ask(manual, "Which hook receives the station's name?", 10).text
    assert text == "Hooks: on_flood: It receives the station's name."


def test_rows_share_one_header_and_pay_for_it_once(manual):
    summary = ask(manual, "the port to listen on and the least depth of a berth", 34)
    assert summary.text.split("\n") == [
        "Flags:",
        *MANUAL.split("\n")[14:18:2],
        MANUAL.split("\n")[17],
    ]


def test_code_over_the_budget_gives_whole_lines_and_marks_the_gaps():
    rows = [f"option_{n} = {n}" for n in range(40)]
    rows[20:20] = ["", "# the most redirects to follow", "follow = 20", ""]
    text = "Set these.\n\n```\n" + "\n".join(rows) + "\n```"
    summary = ask(text, "How many redirects does it follow?")
    assert summary.text == "Set these.\n…\n# the most redirects to follow\nfollow = 20\n…"


@pytest.mark.parametrize(
    ("query", "asked", "reply"),
    [
        ("Which port does the staging database use?", "staging db", "lee: 6543"),
        ("When is the release?", "releasing on the 12th?", "on the 19th"),
        ("What does the monitoring plan cost?", "monitoring plan", "dana: 480 a month"),
    ],
)
def test_a_reply_in_a_chat_comes_with_its_question(query, asked, reply):
    before, found, _ = ask(CHAT, query).text.partition(reply)
    assert found
    assert asked in before
    assert "coffee" not in before


def test_without_a_query_there_is_no_code(manual):
    assert "pip" not in treepress.summarize(manual, 40).text


def test_a_notebook_keeps_the_lines_of_code(manual):
    assert "pre-wrap" in ask(manual, "How do I install it with pip?")._repr_html_()
