import json
import os
import shutil
from pathlib import Path

import pytest
from jobs import all_tables, manifest, run, story, succeed, table, write_files

from treepress.models.errors import TreepressError
from treepress.transforms import write_tables
from treepress.transforms.parser.builtin import BuiltinHandle

TOPICS, SENTENCES_A_TOPIC = 10, 4


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    texts = {f"topic{number // 2}/{number}.txt": story(number) for number in range(2 * TOPICS)}
    write_files(folder / "in", {**texts, "topic0/empty.txt": ""})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        succeed("compress", "in", "-o", "out", "--update")
    return folder


@pytest.fixture
def here(first_night, tmp_path, monkeypatch):
    """A working folder with the input in `in` and its result in `out`."""
    shutil.copytree(first_night, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def update(job="compress", *flags):
    """Updates `out`, checks it against a fresh run, and gives its counts of parses."""
    assert "Parsing again" not in succeed(job, "in", "-o", "out", "--update", *flags).stderr
    succeed(job, "in", "-o", "fresh", "--overwrite", *flags)
    assert all_tables("out") == all_tables("fresh")
    counts, fresh = manifest("out")["counts"], manifest("fresh")["counts"]
    parsed, reused = counts.pop("parsed"), counts.pop("reused")
    assert (parsed + reused, 0) == (fresh.pop("parsed"), fresh.pop("reused"))
    assert counts == fresh
    return parsed, reused


def test_one_topic_in_ten_changed_parses_a_tenth(here):
    write_files("in", {"topic3/6.txt": story(106), "topic3/7.txt": story(107)})
    assert update() == (SENTENCES_A_TOPIC, (TOPICS - 1) * SENTENCES_A_TOPIC)


def test_nothing_changed_needs_no_parser_and_redoes_nothing(here, monkeypatch):
    before, files = all_tables("out"), shard_files()
    os.utime("in/topic1/2.txt")

    def refuse(_):
        raise TreepressError("the parser was asked for")

    monkeypatch.setattr(BuiltinHandle, "connect", refuse)
    succeed("compress", "in", "-o", "out", "--update")
    assert all_tables("out") == before
    assert shard_files() == files
    found = manifest("out")
    assert (found["counts"]["parsed"], found["counts"]["reused"]) == (0, TOPICS * SENTENCES_A_TOPIC)
    assert found["cpu_seconds"]["compress"] == 0
    write_files("in", {"topic1/2.txt": story(102)})
    assert "was asked for" in run("compress", "in", "-o", "out", "--update").stderr


def test_deleted_moved_and_grown_documents_keep_their_parses(here):
    shutil.rmtree("in/topic9")
    shutil.move("in/topic8", "in/renamed")
    shutil.move("in/topic0/empty.txt", "in/topic1/empty.txt")
    write_files("in", {"topic2/4.txt": "A new sentence opens the story today. " + story(4)})
    assert update() == (1, (TOPICS - 1) * SENTENCES_A_TOPIC)


def test_other_settings_and_another_job_reuse_every_parse(here):
    assert update("compress", "--n-best", 2) == (0, TOPICS * SENTENCES_A_TOPIC)
    assert update("simplify") == (0, TOPICS * SENTENCES_A_TOPIC)
    assert not (here / "out/compressions").exists()


def parsed_texts(out):
    return {row["text"] for row in table(out, "sentences") if row["parse"]}


def test_a_summary_is_redone_when_one_of_its_documents_goes(here):
    update("summarize")
    before = parsed_texts("out")
    (here / "in/topic4/8.txt").unlink()
    # Pre-selection may now pick a sentence that it passed over.
    assert update("summarize")[0] == len(parsed_texts("out") - before) < SENTENCES_A_TOPIC


def test_a_later_since_reuses_the_parses_and_may_leave_nothing(tmp_path):
    rows = [{"text": story(day), "date": f"2025-03-0{day}"} for day in (2, 4)]
    feed = write_files(tmp_path, {"a.jsonl": "\n".join(map(json.dumps, rows))}) / "a.jsonl"
    out, counts, texts = tmp_path / "out", [], []
    for day in (1, 3, 5, 5):
        succeed("summarize", feed, "-o", out, "--update", "--since", f"2025-03-0{day}")
        counts.append(manifest(out)["counts"])
        texts.append(parsed_texts(out))
    assert [count["summaries"] for count in counts] == [1, 1, 0, 0]
    assert counts[1]["parsed"] == len(texts[1] - texts[0])
    assert counts[1]["reused"] == len(texts[1] & texts[0]) > 0


def test_a_rejected_sentence_stays_rejected_in_a_topic_that_is_kept(here):
    write_files("in", {"topic5/long.txt": "and the word, " * 1500})
    update()
    write_files("in", {"topic6/12.txt": story(112)})
    update()
    assert sorted(row["stage"] for row in table("out", "rejects")) == ["parse", "read"]


def flip(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 3] ^= 1
    file.write_bytes(content)


def edit_manifest(change):
    def edit(file):
        found = json.loads(file.read_text())
        change(found)
        file.write_text(json.dumps(found))

    return edit


@pytest.mark.parametrize(
    ("pattern", "spoil", "parses_serve"),
    [
        ("compressions/*", flip, True),
        ("sentences/*", flip, False),
        ("documents/*", Path.unlink, True),
        ("_manifest.json", edit_manifest(lambda found: found.pop("models")), False),
        ("_manifest.json", edit_manifest(lambda found: found["files"].pop("compressions")), True),
        ("_manifest.json", lambda file: file.write_text('{"format_v'), False),
    ],
)
def test_damage_is_named_and_made_good(here, pattern, spoil, parses_serve):
    before, (file,) = all_tables("out"), Path("out").glob(pattern)
    spoil(file)
    said = succeed("compress", "in", "-o", "out", "--update", "--quiet").stderr
    assert f"{file.relative_to('out')} is damaged or missing" in said
    assert all_tables("out") == before
    assert manifest("out")["counts"]["reused"] == parses_serve * TOPICS * SENTENCES_A_TOPIC


def test_a_reader_says_how_to_mend_a_manifest(here):
    edit_manifest(lambda found: found.pop("models"))(here / "out/_manifest.json")
    assert "run its job again with --update" in run("report", "out").stderr


def shard_files():
    return {file: file.stat().st_ino for file in Path("out").glob("*/*.parquet")}


def test_only_the_files_that_lose_rows_are_written_again(here, monkeypatch):
    monkeypatch.setattr(write_tables, "SHARD_BYTES", 1000)
    old = shard_files()
    write_files("in", {"new/1.jsonl": json.dumps({"text": story(50), "date": "some day"})})
    update()
    assert {file.parent.name for file in old.keys() - shard_files().keys()} == {"rejects"}
    write_files("in", {"new/2.txt": story(51)})
    update()
    assert {file.parent.name for file, _ in old.items() - shard_files().items()} == {"rejects"}
    # The new topic's reject of stage `date` is neither lost nor doubled while that topic is kept.
    write_files("in", {"topic3/6.txt": story(106)})
    update()


def test_an_input_that_went_blank_does_not_wipe_the_result(here):
    before = all_tables("out")
    for file in here.glob("in/*/*.txt"):
        file.write_text("")
    assert run("compress", "in", "-o", "out", "--update").exit_code == 1
    assert all_tables("out") == before


def test_out_inside_the_input_is_not_read_back(here):
    shutil.move("out", "in/out")
    before = all_tables("in/out")
    succeed("compress", "in", "-o", "in/out", "--update")
    assert all_tables("in/out") == before
