import io
import ntpath
import os
import pickle
import sys
import tempfile
import zipfile
from pathlib import Path, PureWindowsPath

import fsspec
import pytest
from reading_files import read, save

from treepress.models.errors import TreepressError
from treepress.runners.update.absent import Absences
from treepress.transforms.readers.reading import read_part
from treepress.transforms.readers.sources.listing import canonical, list_parts, split_pattern
from treepress.transforms.readers.sources.options import ReadOptions

TEXT = "The harbour closed on Friday."
NAMES = ["loose.txt", "storm/a.txt", "storm/day 2/é.txt", "strike/a.txt"]
PLACES = [
    ("news", "loose.txt"),
    ("storm", "storm/a.txt"),
    ("storm", "storm/day 2/é.txt"),
    ("strike", "strike/a.txt"),
]


def places(*inputs, **settings):
    documents, rejects = read(*inputs, **settings)
    assert rejects == []
    return sorted((document.topic, document.doc_id) for document in documents)


@pytest.fixture
def news(tmp_path):
    for name in NAMES:
        save(tmp_path / "news" / name, TEXT)
    return tmp_path / "news"


@pytest.mark.parametrize("form", ["{}", "{}/", "file://{}", "{}/*", "{}/**/*.txt", "{}/**"])
def test_sub_folders_are_topics_and_paths_are_ids(news, form):
    assert places(form.format(news)) == PLACES


def test_loose_files_take_the_name_of_the_working_folder(news, monkeypatch):
    monkeypatch.chdir(news)
    assert places(".") == PLACES
    assert places("loose.txt") == places("*.txt") == [("news", "loose.txt")]


def test_a_file_named_twice_is_read_once(news):
    assert places(news, news / "storm" / "a.txt", news) == PLACES


def test_brackets_in_a_real_path_are_no_wildcards(tmp_path):
    assert places(save(tmp_path / "[old]" / "a[1].txt", TEXT)) == [("[old]", "a[1].txt")]


def test_hidden_files_page_assets_and_earlier_output_are_skipped(news):
    for name in [".DS_Store", ".git/config", "storm/~$a.docx", "Thumbs.db", "_SUCCESS"]:
        save(news / name, b"\0\1")
    save(news / "out" / "_manifest.json", "{}")
    save(news / "out" / "documents" / "treepress-0123456789ab-00000.parquet", b"")
    save(news / "storm" / "page.html", f"<p>{TEXT}</p>")
    save(news / "storm" / "page_files" / "app.js", "let a = 1;")
    save(news / "case_files" / "a.txt", TEXT)
    more = [("storm", "storm/page.html"), ("case_files", "case_files/a.txt")]
    assert places(news) == sorted(PLACES + more)


def test_another_programs_manifest_hides_nothing(news):
    save(news / "storm" / "_manifest.json", '{"format_version": 1, "files": ["a.txt"]}')
    save(news / "storm" / "documents" / "b.txt", TEXT)
    found = {document.doc_id for document in read(news)[0]}
    assert found == {*NAMES, "storm/documents/b.txt"}


ODD_NAMES = ["std::map/a::b.txt", "what?/c[1].txt", "x/#1 100%.txt"]


@pytest.mark.parametrize("scheme", ["", "file://", "memory://"])
@pytest.mark.parametrize("ending", ["", "/*", "/*/*.txt"])
def test_marks_in_names_are_no_syntax(tmp_path, scheme, ending):
    store = fsspec.filesystem("memory") if scheme == "memory://" else fsspec.filesystem("file")
    folder = f"{tmp_path}/news::[1]"
    for name in [*(f"{folder}/{name}" for name in ODD_NAMES), f"{tmp_path}/news::1/t/other.txt"]:
        store.makedirs(name.rpartition("/")[0], exist_ok=True)
        store.pipe_file(name, TEXT.encode())
    documents, rejects = read(scheme + folder + ending)
    assert (sorted(document.doc_id for document in documents), rejects) == (ODD_NAMES, [])
    assert all(document.source.endswith(f"{folder}/{document.doc_id}") for document in documents)
    assert places(f"{scheme}{folder}/{ODD_NAMES[0]}") == [("std::map", "a::b.txt")]


def test_a_name_inside_an_archive_may_hold_two_colons(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("news/a::b.txt", TEXT)
    assert places(f"zip://news::{tmp_path}/all.zip") == [("news", "a::b.txt")]


def test_windows_paths(monkeypatch):
    pattern = PureWindowsPath(r"C:\news\2025\*\*.txt")
    assert split_pattern(pattern, lambda _: False) == (r"C:\news\2025", "*/*.txt")
    spellings = [r"C:\news\out", "C:/news/out/", "file:///C:/news/out", r"C:\news\a\..\out"]
    with monkeypatch.context() as patch:
        patch.setattr(os, "path", ntpath)
        found = set(map(canonical, spellings)), canonical(r"\\host\share\news")
    assert found == ({"C:/news/out"}, "//host/share/news")


def test_a_locked_folder_is_one_reject_and_no_deletion():
    user, options = os.geteuid(), ReadOptions()
    # Nothing is locked to root, and pytest's own folders are locked to all others.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        save(Path(folder, "a.txt"), TEXT)
        Path(folder, "locked").mkdir(0o300)
        os.seteuid(user or 65534)
        try:
            _, locked = list_parts([folder], options)
            (reject,) = read_part(locked, options)
            fault = Absences([folder]).fault(f"{folder}/locked/b.txt")
        finally:
            os.seteuid(user)
    assert reject.reason.startswith("the file cannot be opened")
    assert fault == (f"{folder}/locked", "the folder cannot be listed (Permission denied)")


def test_an_excluded_folder_is_not_listed(news):
    parts = list_parts([str(news)], ReadOptions(), exclude=[str(news / "storm")])
    assert [part.name for part in parts] == ["loose.txt", "strike/a.txt"]


def test_links_are_followed_without_looping_and_broken_ones_are_reported(news, tmp_path):
    save(tmp_path / "elsewhere" / "b.txt", TEXT)
    (news / "linked").symlink_to(tmp_path / "elsewhere")
    (news / "storm" / "loop").symlink_to(news)
    (news / "gone.txt").symlink_to(tmp_path / "nothing")
    documents, (reject,) = read(news)
    assert sorted(d.doc_id for d in documents) == sorted([*NAMES, "linked/b.txt"])
    assert (reject.doc_id, "broken link" in reject.reason) == ("gone.txt", True)


@pytest.mark.parametrize("form", ["memory://bucket/news", "memory://bucket/news/*"])
def test_a_url_gives_what_a_folder_gives(form):
    store = fsspec.filesystem("memory")
    store.pipe({f"/bucket/news/{name}": TEXT.encode() for name in [*NAMES, ".hidden"]})
    try:
        assert places(form) == PLACES
        assert places("memory://bucket/news/storm/a.txt") == [("storm", "a.txt")]
    finally:
        store.rm("/bucket", recursive=True)


def test_a_chained_url_reads_inside_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name in NAMES:
            archive.writestr(f"news/{name}", TEXT)
    assert places(f"zip://news::{tmp_path}/all.zip") == PLACES


def test_standard_input_travels_in_its_part(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'{"id":"7","text":"Hi all."}')))
    assert places("-", format="jsonl") == [("stdin", "7")]


def test_parts_are_small_and_hold_no_text(tmp_path):
    path = save(tmp_path / "feed.jsonl", f'{{"text": "{TEXT}"}}\n' * 1000)
    parts = list_parts([str(path)], ReadOptions(), part_bytes=10_000)
    assert len(parts) == 5
    assert all(b"harbour" not in pickle.dumps(part) for part in parts)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("missing", "does not exist"),
        ("*.txt", "matches no file"),
        (".", "holds no files"),
        ("", "is empty"),
        ("nonesuch://a/b", "Protocol not known"),
    ],
)
def test_an_input_with_nothing_to_read_is_an_error(tmp_path, monkeypatch, given, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TreepressError, match=cause):
        read(given)


def test_each_makes_every_document_a_topic(news):
    assert places(news, each=True) == [(name, name) for name in NAMES]
    assert places(news / "storm", news / "strike", each=True) == [
        ("day 2/é.txt", "day 2/é.txt"),
        ("storm/a.txt", "a.txt"),
        ("strike/a.txt", "a.txt"),
    ]


@pytest.mark.parametrize("each", [False, True])
def test_a_duplicate_id_is_rejected_whatever_the_order(tmp_path, each):
    rows = ['{"id": "1", "text": "Ferries stopped."}', '{"id": "1", "text": "Trains stopped."}']
    results = [
        read(save(tmp_path / "feed.jsonl", "\n".join(order)), each=each)
        for order in (rows, rows[::-1])
    ]
    assert results[0] == results[1]
    (document,), (reject,) = results[0]
    assert (document.topic, document.text) == (reject.topic, "Ferries stopped.")
    assert "duplicate id '1'" in reject.reason


@pytest.mark.parametrize("setting", [{"encoding": "hex"}, {"format": "xls"}, {"date_order": "y"}])
def test_wrong_options_are_refused(setting):
    with pytest.raises(TreepressError, match="one"):
        ReadOptions(**setting)
