"""`--since last` tells each piece of news once."""

import datetime
import json
from pathlib import Path

import pytest
from jobs import manifest, run, story, succeed, table, write_files
from sites import feed, item

from treepress.runners.update import news

BRIDGE = "A barge struck Ardwell Bridge on Monday, and engineers closed the bridge to all traffic."
RADAR = "Inspectors found a broken radar on the barge that struck Ardwell Bridge on Monday."
FLOUR = "Marden Mills recalled nine tonnes of flour after bakers complained of glass in it."
CLUSTER = "--cluster", "--stock-models", "none"


def night(*flags):
    """The texts that are new."""
    succeed("summarize", "in", "-o", "out", "--update", "--since", "last", *flags)
    return {row["text"] for row in table("out", "documents") if not row["known"]}


def told():
    return " ".join(row["summary"] for row in table("out", "summaries"))


def texts():
    return sorted(row["text"] for row in table("out", "documents"))


def test_a_document_is_new_once_whatever_its_date():
    def save(*rows):
        write_files("in", {"a.jsonl": "\n".join(json.dumps({"topic": "t", **row}) for row in rows)})

    save({"text": BRIDGE})
    assert (night(), "Ardwell" in told()) == ({BRIDGE}, True)
    assert (night(), told()) == (set(), "")
    # One is saved late, and the other only moves down.
    save({"text": FLOUR, "date": "2001-01-01"}, {"text": BRIDGE})
    assert (night(), "flour" in told(), "Ardwell" in told()) == ({FLOUR}, True, False)
    save({"text": FLOUR, "date": "2001-01-01", "title": "Recall"}, {"text": RADAR})
    assert night("--words", 50) == {RADAR}


def test_it_needs_an_update():
    result = run("summarize", "in", "--since", "last")
    assert (result.exit_code, "needs --update" in result.stderr) == (2, True)


def test_a_story_that_is_renamed_is_no_news():
    write_files("in", {"feed.xml": feed(item(RADAR, "2", day=1), item(FLOUR, "3", day=1))})
    night(*CLUSTER)
    names = {row["text"]: row["topic"] for row in table("out", "documents")}
    write_files("in", {"feed.xml": feed(item(BRIDGE, "1", day=0))})
    assert night(*CLUSTER) == {BRIDGE}
    topics = {row["text"]: row["topic"] for row in table("out", "documents")}
    assert names[RADAR] != topics[RADAR] == topics[BRIDGE]
    assert "radar" not in told() and "flour" not in told()
    assert (night(*CLUSTER), told(), len(texts())) == (set(), "", 3)
    assert "cluster" not in manifest("out")["cpu_seconds"]


@pytest.mark.parametrize(
    "names",
    [
        lambda n: {"guid": str(n)},
        lambda n: {"guid": "same", "link": f"https://post.example/{n}"},
        lambda _: {},
    ],
    ids=["guids", "links", "neither"],
)
def test_what_falls_off_a_feed_is_background(names):
    def save(**items):
        numbered = ((int(n[1:]), text) for n, text in items.items())
        write_files("in", {"feed.xml": feed(*(item(t, day=n, **names(n)) for n, t in numbered))})

    save(_1=BRIDGE)
    night()
    save(_2=f"{BRIDGE} {RADAR}")
    assert night() == {f"{BRIDGE} {RADAR}"}
    assert "radar" in told() and "engineers" not in told()
    save(_3=FLOUR, _1=BRIDGE)
    assert (night("--strict"), len(texts())) == ({FLOUR}, 3)
    assert len({row["doc_id"] for row in table("out", "documents")}) == 3
    assert (night("--allow-removals"), texts()) == (set(), [BRIDGE, FLOUR])


def test_an_edited_item_takes_the_place_of_its_old_text():
    for text, link in ((BRIDGE, "a"), (RADAR, "a"), (RADAR, "a?visit=2")):
        write_files("in", {"feed.xml": feed(item(text, "1", f"https://post.example/{link}"))})
        assert (night(), texts()) == (set() if "?" in link else {text}, [text])


@pytest.mark.parametrize("dated", [True, False])
def test_background_goes_when_its_story_has_been_quiet_for_30_days(dated, monkeypatch):
    def save(day, **feeds):
        today = datetime.date(2026, 1, 1) + datetime.timedelta(0 if dated else day)
        monkeypatch.setattr(news, "_today", lambda: today)
        for name, n in feeds.items():
            latest = item(story(n), str(n), day=day if dated else None)
            write_files("in", {f"{name}/feed.xml": feed(latest)})
        night()

    save(0, quiet=1, running=2)
    save(0, quiet=3)
    save(30, running=4)
    assert texts() == [story(n) for n in (1, 2, 3, 4)]
    save(31, running=5)
    assert texts() == [story(n) for n in (2, 3, 4, 5)]


def test_a_damaged_record_of_what_was_told_is_restored():
    write_files("in", {"feed.xml": feed(item(BRIDGE, "1"))})
    night()
    next(Path("out").glob("documents/*")).unlink()
    write_files("in", {"feed.xml": feed(item(FLOUR, "2"))})
    assert (night(), texts()) == ({FLOUR}, [BRIDGE, FLOUR])
    (spare,) = Path("out/_spare").iterdir()
    assert spare.read_bytes() == Path("out/documents", spare.name).read_bytes()
