"""One fault a test: none may lose a document, or waste a night's work."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest
from jobs import all_tables, manifest, run, story, succeed, table, write_files
from sites import ERROR_PAGES, feed, item, page, serving

NIGHT = "compress", "in", "-o", "out", "--update", "--quiet"


def texts():
    return sorted(row["text"] for row in table("out", "documents"))


def lines(*numbers):
    return "".join(json.dumps({"id": n, "text": story(n, 1)}) + "\n" for n in numbers)


def fail_once(monkeypatch, name, ending):
    """Makes the next call of a function of `os` on a path with that ending an I/O error."""
    original = getattr(os, name)

    def failing(path, *rest, **options):
        if not str(path).endswith(ending):
            return original(path, *rest, **options)
        monkeypatch.setattr(os, name, original)
        raise OSError(errno.EIO, os.strerror(errno.EIO), str(path))

    monkeypatch.setattr(os, name, failing)


def test_an_error_page_replaces_no_feed_and_no_page():
    def site(content):
        return {
            name: content(number, kind)
            for number in range(len(ERROR_PAGES))
            for kind, name in (("feed", f"{number}/feed.xml"), ("page", f"{number}/a.html"))
        }

    def usual(number, kind, shift=0):
        text = story(10 * number + shift + (kind == "page"))
        return feed(item(text, "1")) if kind == "feed" else page("Homes approved", text)

    fetched = {f"/{n}": text for n, text in enumerate(site(lambda *a: usual(*a, 2)).values())}
    write_files("in", {**site(usual), "fine/1.txt": story(99)})
    with serving(fetched) as server:
        night = *NIGHT, *(f"http://{server.host}{path}" for path in fetched)
        succeed(*night)
        before = texts()
        errors = site(lambda number, _: ERROR_PAGES[number])
        write_files("in", errors)
        fetched.update(zip(list(fetched), errors.values(), strict=True))
        for _ in range(2):
            assert "Kept 16 documents" in succeed(*night).stderr
            assert texts() == before
        assert len(manifest("out")["unread"]) == 16
        assert run(*night, "--strict").exit_code == 1


def test_a_job_whose_only_feed_is_an_error_page_fails():
    write_files("in", {"feed.xml": feed(item(story(1), "1"))})
    succeed(*NIGHT)
    write_files("in", {"feed.xml": ERROR_PAGES[2]})
    result = run(*NIGHT)
    assert (result.exit_code, "nothing usable was read" in result.stderr) == (1, True)
    assert texts() == [story(1)]


def test_a_page_that_was_edited_or_tells_of_an_outage_is_read():
    outage = "The bank's site was offline for maintenance on Monday, and customers saw an error."
    quoting = f'{outage} "Please try again later," it told them.'
    new = [story(1, 1), "The ferry sank at its mooring in the night.", quoting]
    write_files("in", {f"{n}.html": page("Homes", story(n + 1, 6), "2025-03-01") for n in (0, 2)})
    write_files("in", {"1.html": page("Homes", story(2, 6))})
    succeed(*NIGHT)
    write_files("in", {f"{n}.html": page("News", new[n]) for n in (0, 1)})
    write_files(
        "in", {"2.html": page("News", quoting, "2025-03-02"), "3.html": page("Bank", quoting)}
    )
    assert succeed(*NIGHT).stderr == ""
    assert texts() == sorted([*new, quoting])


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_table_that_ended_in_a_broken_line_is_cut_higher_up(end):
    broken = lines(5)[:30] + end
    write_files("in", {"a.jsonl": lines(0, 1, 2, 3, 4) + broken})
    succeed(*NIGHT)
    # A row that goes from above the same ending was deleted.
    write_files("in", {"a.jsonl": lines(1, 2, 3, 4) + broken})
    assert "Kept" not in succeed(*NIGHT).stderr
    write_files("in", {"a.jsonl": lines(1, 2) + broken})
    succeed(*NIGHT)
    assert texts() == [story(n, 1) for n in (1, 2, 3, 4)]
    assert [fault["documents"] for fault in manifest("out")["unread"]] == [2]


@pytest.mark.parametrize("fault", ["emptied", "garbled", "error page"])
def test_a_damaged_shard_and_an_unread_source_fail_the_job(fault):
    files = {"a/1.txt": story(1), "b/day/feed.xml": feed(item(story(2), "1")), "c/1.txt": story(3)}
    write_files("in", files)
    succeed(*NIGHT)
    (shard,) = Path("out").glob("documents/*")
    shard.write_bytes(shard.read_bytes()[:100])
    if fault == "emptied":
        Path("in/b/day/feed.xml").unlink()
    else:
        write_files(
            "in", {"b/day/feed.xml": "\0\1\2" * 50 if fault == "garbled" else ERROR_PAGES[2]}
        )
    result = run(*NIGHT)
    assert result.exit_code == 1
    assert all(word in result.stderr for word in (shard.name, "in/b", "--allow-removals"))
    assert {row["topic"] for row in table("out", "compressions")} == set("abc")
    # Once all can be read, what is missing was deleted.
    write_files("in", files)
    shutil.rmtree("in/c")
    succeed(*NIGHT)
    assert texts() == [story(1), story(2)]


def test_a_damaged_shard_and_a_notice_in_place_of_its_page_fail_the_job():
    pages = {"a.html": page("Homes", story(1)), "b.html": page("Pool", "Our pool opens on Monday.")}
    write_files("in", pages)
    succeed(*NIGHT)
    next(Path("out").glob("documents/*")).unlink()
    write_files("in", {"a.html": ERROR_PAGES[2]})
    assert "in/a.html: it reads as a site's notice" in run(*NIGHT).stderr
    write_files("in", pages)
    succeed(*NIGHT)


@pytest.mark.parametrize("name", ["_treepress/commit.json", "/_manifest.json"])
def test_a_stat_that_fails_in_the_commit_is_no_success(name, monkeypatch):
    write_files("in", {"1.txt": story(1)})
    succeed(*NIGHT)
    write_files("in", {"2.txt": story(2)})

    def replace(path, target, original=os.replace):
        original(path, target)
        if str(target).endswith("commit.json"):
            fail_once(monkeypatch, "stat", name)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replace)
        result = run(*NIGHT)
    assert (result.exit_code, "Input/output error" in result.stderr) == (1, True)
    succeed("report", "out")
    assert texts() == [story(1), story(2)]


@pytest.mark.parametrize(("given", "call"), [("in", "stat"), ("in/*/*.txt", "scandir")])
def test_a_folder_that_fails_while_it_is_listed_was_not_deleted(given, call, monkeypatch):
    write_files("in", {"a/1.txt": story(1), "b/1.txt": story(2)})
    night = "compress", given, *NIGHT[2:]
    succeed(*night)
    fail_once(monkeypatch, call, ("in/b", "in/b/"))
    assert "Kept 1 document" in succeed(*night).stderr
    assert texts() == [story(1), story(2)]


def test_of_items_with_one_guid_the_later_wins_and_another_link_is_another_document():
    first, second = "https://post.example/a", "https://post.example/b"
    versions = [item(story(n), "urn:1", first, day) for n, day in ((1, 0), (3, 1.2), (2, 1.1))]
    write_files("in", {"1.xml": feed(*versions, item(story(4), "urn:1", second, 0))})
    succeed(*NIGHT)
    assert texts() == [story(3), story(4)]
    write_files("in", {"2.xml": feed(item(story(5), "urn:1", first, 1.3))})
    succeed(*NIGHT, "--each")
    assert texts() == [story(4), story(5)]
    assert len({row["doc_id"] for row in table("out", "documents")}) == 2


def test_a_commit_leaves_no_page_of_an_older_result():
    write_files("in", {"1.txt": story(1), "2.txt": story(2)})
    succeed(*NIGHT)
    succeed("report", "out")
    succeed("report", "out", "--html", "out/all.html")
    write_files("out", {"mine.html": page("Mine", "Made by hand.")})
    Path("in/2.txt").unlink()
    succeed(*NIGHT)
    assert [path.name for path in Path("out").glob("*.html")] == ["mine.html"]


@pytest.mark.parametrize("flags", [[], ["--cluster", "--stock-models", "none"]])
def test_another_spelling_of_input_redoes_nothing(flags):
    overlong = f"{story(3)}\n\n" + "And the word, " * 1500
    write_files("in", {"a.jsonl": lines(1), "b.jsonl": lines(1, 2), "c/1.txt": overlong})
    succeed("summarize", "in", "-o", "out", "--update", *flags)
    assert ("cluster" in manifest("out")["cpu_seconds"]) == bool(flags)
    command = "summarize", Path("in").resolve(), "--update", *flags
    succeed(*command, "-o", "out")
    found = manifest("out")
    worked = {stage for stage, seconds in found["cpu_seconds"].items() if seconds}
    assert worked <= {"read", "check", "write"}
    assert found["counts"]["rejects"] > 0
    succeed(*command, "-o", "fresh")
    assert all_tables("out") == all_tables("fresh")
