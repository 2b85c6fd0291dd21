"""What an update cannot read keeps its rows, and what was deleted loses them."""

import gzip
import json
import shutil
from pathlib import Path

import fsspec
import pytest
from jobs import all_tables, manifest, run, story, succeed, table, write_files

from treepress.runners.update.absent import Absences


def night(*flags, job="compress", inputs=("in",)):
    return succeed(job, *inputs, "-o", "out", "--update", "--quiet", *flags).stderr


def keys():
    return {(row["topic"], row["doc_id"]) for row in table("out", "documents")}


def results():
    return {name: rows for name, rows in all_tables("out").items() if name != "rejects"}


def without(tables, topic):
    return {name: [r for r in rows if r["topic"] != topic] for name, rows in tables.items()}


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def test_unreadable_sources_stay_and_are_named_until_removals_are_allowed():
    names = ["fine", "deleted", "emptied", "garbled", "link"]
    write_files("in", {f"{name}/day/1.txt": story(n, 1) for n, name in enumerate(names)})
    write_files("mount", {"1.txt": story(9, 1)})
    write_files("other", {"1.txt": story(8, 1)})
    Path("in/dangling").symlink_to("../mount")
    inputs = "in", "other"
    night(inputs=inputs)
    before = results()

    shutil.rmtree("in/deleted")
    shutil.rmtree("mount")
    Path("other/1.txt").unlink()
    Path("in/emptied/day/1.txt").rename("in/emptied/day/.keep")
    Path("in/garbled/day/1.txt").write_bytes(b"\0\1\2\3" * 50)
    Path("in/link/day/1.txt").unlink()
    Path("in/link/day/1.txt").symlink_to("nothing")
    named = ["in/dangling", "in/emptied/day", "in/garbled/day/1.txt", "in/link/day/1.txt", "other"]
    for _ in range(2):
        said = night(inputs=inputs)
        assert results() == without(before, "deleted")
        assert said.startswith("Kept 5 documents") and "--allow-removals" in said
        assert [line.split(":")[0].strip() for line in said.splitlines()[1:6]] == named
    assert [fault["source"] for fault in manifest("out")["unread"]] == named

    # Other settings redo every topic, from the stored documents where need be.
    night("--n-best", 2, inputs=inputs)
    assert len({row["topic"] for row in table("out", "compressions") if row["rank"] == 2}) == 6
    assert manifest("out")["counts"]["parsed"] == 0

    assert "Kept" not in night("--allow-removals", inputs=inputs)
    assert keys() == {("fine", "fine/day/1.txt")}


def test_a_table_keeps_only_the_rows_that_its_fault_hides():
    rows = [{"id": n, "topic": t, "text": story(n, 1)} for t in "ab" for n in (1, 2)]
    other = [{**row, "topic": row["topic"] * 2} for row in rows]
    third = [{**row, "topic": row["topic"] * 3} for row in rows]
    plain = [{"topic": "p", "text": story(n, 1)} for n in range(3)]
    packed = [{"topic": "z", "id": n, "text": story(n, 1)} for n in range(2)]
    write_files("in", {"cut.jsonl": lines(*rows), "blank.jsonl": lines(*other)})
    write_files("in", {"old.jsonl": lines(*third) + "{oops\n", "plain.jsonl": lines(*plain)})
    Path("in/z.jsonl.gz").write_bytes(gzip.compress(lines(*packed).encode()))
    night()
    before = keys()

    new = {"id": 3, "topic": "a", "text": story(3, 1)}
    changed = {
        "cut.jsonl": lines(new, *rows[:3])[:-20],
        # One row is spoilt, and another deleted.
        "blank.jsonl": lines({**other[0], "text": ""}, other[1], other[3]),
        # Its bad line is no news, so it hides nothing.
        "old.jsonl": lines(*third[1:]) + "{oops\n",
        # The rows move down, and none is lost.
        "plain.jsonl": "{oops\n" + lines(*plain),
    }
    write_files("in", changed)
    Path("in/z.jsonl.gz").write_bytes(Path("in/z.jsonl.gz").read_bytes()[:60])
    gone = {("bb", "1"), ("aaa", "1"), ("p", "plain.jsonl#1")}
    for _ in range(2):
        assert night().startswith("Kept 5 documents")
        assert keys() == before - gone | {("a", "3"), ("p", "plain.jsonl#4")}

    write_files("in", {"cut.jsonl": lines(*rows[:3])})
    assert "cut.jsonl" not in night()
    assert before - keys() == gone | {("b", "2")}


@pytest.mark.parametrize("flags", [["--each"], ["--cluster", "--stock-models", "none"]])
def test_regrouped_documents_stay_under_their_names(flags):
    texts = {f"{name}.jsonl": lines({"id": 1, "text": story(n)}) for n, name in enumerate("ab")}
    write_files("in", {**texts, "c/1.txt": story(3), "d/1.txt": story(4)})
    night(*flags, job="summarize")
    before = results()
    write_files("in", {"a.jsonl": ""})
    Path("in/c/1.txt").unlink()
    assert night(*flags, job="summarize").startswith("Kept 2 documents")
    assert results() == before

    Path("in/d/1.txt").unlink()
    Path("in/d").rmdir()
    night(job="summarize")
    assert keys() == {("a", "1"), ("b", "1"), ("c", "c/1.txt")}


def test_strict_refuses_an_emptied_folder():
    write_files("in", {"a/1.txt": story(1, 1), "b/1.txt": story(2, 1)})
    night(inputs=["in/*/*.txt"])
    Path("in/a/1.txt").unlink()
    result = run("compress", "in/*/*.txt", "-o", "out", "--update", "--strict")
    assert (result.exit_code, "in/a: the folder is empty" in result.stderr) == (1, True)


def test_removals_need_an_update():
    result = run("compress", "in", "-o", "out", "--allow-removals")
    assert (result.exit_code, "needs --update" in result.stderr) == (2, True)


def test_a_remote_folder_that_is_empty_is_not_one_that_is_gone(tmp_path):
    store, top = fsspec.filesystem("memory"), f"memory://{tmp_path}"
    store.pipe_file(f"{tmp_path}/full/a.txt", b"text")
    store.mkdir(f"{tmp_path}/empty")
    absences = Absences([top])
    assert absences.fault(f"{top}/empty/day/a.txt") == (f"{top}/empty", "the folder is empty")
    assert absences.fault(f"{top}/full/b.txt") is absences.fault(f"{top}/gone/a.txt") is None
    assert Absences(["in"]).fault(f"{top}/empty/a.txt") is None


def test_a_folder_is_found_though_its_source_spells_it_otherwise():
    Path("in/9\xa0am").mkdir(parents=True)
    assert Absences(["in"]).fault("in/9 am/a.txt").reason == "the folder is empty"


def test_a_night_that_starts_in_another_folder_keeps_what_it_cannot_read(tmp_path, monkeypatch):
    names = ["fine", "deleted", "emptied", "garbled"]
    write_files("in", {f"{name}/1.txt": story(n, 1) for n, name in enumerate(names)})
    night()
    shutil.rmtree("in/deleted")
    Path("in/emptied/1.txt").unlink()
    Path("in/garbled/1.txt").write_bytes(b"\0\1\2\3" * 50)
    monkeypatch.chdir(write_files(tmp_path / "home", {"notes": ""}))
    for _ in range(2):
        said = succeed("compress", tmp_path / "in", "-o", "../out", "--update", "--quiet").stderr
        assert said.startswith("Kept 2 documents")
        assert [row["topic"] for row in table("../out", "documents")] == [
            "emptied",
            "fine",
            "garbled",
        ]
