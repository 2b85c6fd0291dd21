import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import treepress

STORM = Path(__file__).parents[2] / "examples" / "news" / "harbour-storm"
PIER = "The main pier, which was built in 1894, collapsed into the sea on Sunday night."


def letters(text):
    return "".join(filter(str.isalnum, text)).lower()


def kept_text(line):
    return "".join(line.source[start:end] for start, end in line.kept)


def test_a_summary_traces_each_line_to_its_text():
    texts = [file.read_text(encoding="utf-8") for file in sorted(STORM.iterdir())]
    summary = treepress.summarize(iter(texts), words=60)
    assert 40 < summary.words <= 60
    for line in summary.lines:
        assert line.source in texts[line.document]
        assert letters(kept_text(line)) == letters(line.text)


def test_compress_gives_a_record_for_each_sentence():
    result = treepress.compress(
        [f"😀 Boats sank. {PIER}", "Ferries stopped."], max_words=13, n_best=2
    )
    places = [(rewrite.lines[0].document, rewrite.lines[0].sentence) for rewrite in result]
    assert places == [(0, 0), (0, 1), (1, 0)]
    pier = result[1]
    assert pier.source == PIER
    assert len(pier.text.split()) <= 13
    assert letters(kept_text(pier.lines[0])) == letters(pier.text)
    assert [line.text != pier.text for line in pier.alternatives] == [True]
    assert str(result).splitlines()[1] == pier.text


def test_simplify_splits_a_sentence():
    (rewrite,) = treepress.simplify(PIER)
    assert [line.text for line in rewrite.lines] == [
        "The main pier collapsed into the sea on Sunday night.",
        "The main pier was built in 1894.",
    ]


def test_split_chooses_what_simplify_takes_apart():
    text = "The roof is sound, and the walls are dry."
    assert len(treepress.simplify(text)[0].lines) == 2
    assert len(treepress.simplify(text, split="modifiers")[0].lines) == 1
    with pytest.raises(treepress.TreepressError, match="split must be"):
        treepress.simplify([], split="some")


def test_sentence_per_line():
    result = treepress.simplify("Pier falls\nIt fell. It sank.", sentence_per_line=True)
    assert [rewrite.source for rewrite in result] == ["Pier falls", "It fell. It sank."]


def test_what_cannot_be_used_is_listed_and_the_rest_goes_on():
    french = "Le port a rouvert mercredi après la tempête."
    result = treepress.compress(["", None, french, "the word, " * 2000, PIER])
    assert [rewrite.lines[0].document for rewrite in result] == [4]
    causes = ["text 0: the document is empty", "text 1:", "any_language=True", "too long"]
    assert all(cause in reject for cause, reject in zip(causes, result.rejects, strict=True))
    assert len(treepress.compress([])) == 0
    (reject,) = treepress.summarize(["the word, " * 2000, PIER]).rejects
    assert reject.startswith("text 0, sentence 0: it is too long")


def test_a_reject_is_a_string_that_knows_its_input():
    result = treepress.simplify([PIER, f"{PIER}\n\n{'the word, ' * 2000}", None])
    for same in (result, pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert [reject.document for reject in same.rejects] == [1, 2]
        assert same.rejects[0].startswith("text 1, sentence 1: ")
        assert (same, same.by_text, hash(same)) == (result, result.by_text, hash(result))
    assert json.loads(json.dumps(result.rejects)) == list(result.rejects)
    many_marks = "The harbour master counted " + ", ".join(f"ship{n}" for n in range(250)) + "."
    summary = treepress.summarize([PIER, "", "the word, " * 2000, many_marks], preselect="all")
    assert [reject.document for reject in summary.rejects] == [1, 2, 3]


def test_a_fault_on_one_sentence_is_a_reject_as_in_a_job(monkeypatch):
    from treepress.transforms.work import simplify as work

    real = work.simplify
    monkeypatch.setattr(work, "simplify", lambda p, *rest: real(p, *rest) if len(p) > 3 else {}[0])
    result = treepress.simplify(["Boats sank.", PIER])
    assert result.rejects == ("text 0, sentence 0: a fault in treepress (KeyError: 0)",)
    assert result.by_text == [None, treepress.simplify(PIER)[0].text]


def test_a_summary_may_have_no_lines():
    summary = treepress.Summary((), True)
    assert (str(summary), summary.words) == ("", 0)
    assert "There are no lines" in summary._repr_html_()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: treepress.summarize([]), treepress.TreepressError, "no texts"),
        (lambda: treepress.simplify(" "), treepress.TreepressError, "empty"),
        (lambda: treepress.summarize(PIER, words=0), treepress.TreepressError, "words is 0"),
        (lambda: treepress.summarize(PIER, words=1), treepress.TreepressError, "budget"),
        (lambda: treepress.compress(PIER, rate=2), treepress.TreepressError, "rate is 2"),
        (lambda: treepress.compress(PIER, rules="few"), treepress.TreepressError, "rules is"),
        (lambda: treepress.summarize(PIER, preset="x"), treepress.TreepressError, "preset is"),
        (lambda: treepress.summarize(PIER, preselect=0), treepress.TreepressError, "preselect"),
        (lambda: treepress.compress(PIER, model="none.npz"), treepress.TreepressError, "none.npz"),
        (lambda: treepress.compress(PIER, model=__file__), treepress.TreepressError, "model"),
        (lambda: treepress.summarize(PIER, model=__file__), treepress.TreepressError, "model"),
        (lambda: treepress.simplify([], model=__file__), treepress.TreepressError, "clause model"),
        (lambda: treepress.simplify(STORM / "no.txt"), treepress.TreepressError, "does not exist"),
        (lambda: treepress.simplify(Path("-")), treepress.TreepressError, "does not exist"),
        (lambda: treepress.compress(PIER.encode()), TypeError, "bytes"),
        (lambda: treepress.compress({"a": PIER}), TypeError, "dict"),
        (lambda: treepress.compress([[PIER]]), TypeError, "text 0 is a list"),
    ],
)
def test_a_wrong_call_says_why(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_notebook_shows_deletions_and_never_the_texts_own_markup():
    result = treepress.compress([PIER, "The sign read <script>x</script> in red."], max_words=9)
    for shown in (result, result[0], result[0].lines[0], treepress.summarize(PIER, words=12)):
        assert "<del" in shown._repr_html_()
    assert "&lt;script&gt;" in result._repr_html_()
    assert "<script" not in result._repr_html_()


def test_importing_and_calling_change_no_global_state():
    program = f"""
import csv, logging, os, pathlib, random, signal, sys, threading, warnings
def state():
    root = logging.getLogger()
    signals = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    return (root.level, list(root.handlers), signals, sys.getrecursionlimit(), random.getstate(),
            csv.field_size_limit(), os.getcwd(), list(sys.path))
before, filters, environment = state(), list(warnings.filters), dict(os.environ)
import treepress
assert (state(), warnings.filters, dict(os.environ)) == (before, filters, environment)
assert threading.active_count() == 1
assert not {{"numpy", "pyarrow", "requests", "click"}} & set(sys.modules)
treepress.summarize({PIER!r}), treepress.compress({PIER!r}), treepress.simplify({PIER!r})
treepress.summarize(pathlib.Path({str(STORM)!r}), words=30)
assert state() == before
assert "apache_beam" not in sys.modules
with warnings.catch_warnings(record=True) as caught:
    warnings.warn("still heard")
assert caught
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", "")


@pytest.mark.parametrize("task", [treepress.summarize, treepress.compress, treepress.simplify])
def test_the_parser_keyword_outranks_the_environment(task, monkeypatch):
    expected = task(PIER)
    monkeypatch.setenv("TREEPRESS_CORENLP_URL", "ftp://localhost")
    assert task(PIER, parser="builtin") == expected
    with pytest.raises(treepress.TreepressError, match="no CoreNLP URL"):
        task(PIER)
    with pytest.raises(treepress.TreepressError, match="no parser named 'berkeley'"):
        task(PIER, parser="berkeley")


def test_a_call_after_close_works():
    before = treepress.compress(PIER)
    treepress.close()
    assert treepress.compress(PIER) == before


def test_only_matches_may_give_a_summary_with_no_lines():
    texts = ["A storm closed the harbour on Friday.", "Divers found deep cracks in the pier."]
    chosen = {"only_matches": True, "stock_models": "none"}
    assert treepress.summarize(texts, query="zebras", **chosen).lines == ()
    assert treepress.summarize(texts, query="divers", **chosen).text == texts[1]
    with pytest.raises(treepress.TreepressError, match="needs a query"):
        treepress.summarize(texts, only_matches=True)


def test_by_text_has_each_inputs_lines_in_their_own_order():
    texts = ["Tickets cost 14 euros. Gulls nest here. Divers found cracks.", None, "It rained."]
    chosen = {"only_matches": True, "stock_models": "none"}
    summary = treepress.summarize(texts, query=["divers", "tickets"], **chosen)
    assert summary.by_text == ["Tickets cost 14 euros.\nDivers found cracks.", None, None]
    assert treepress.summarize(texts, query="zebras", **chosen).by_text == [None] * 3


def test_a_rate_takes_the_place_of_words():
    text = "A storm closed the harbour on Friday. Divers found deep cracks in the pier. " * 2
    assert treepress.summarize(text, rate=0.25) == treepress.summarize(text, 7)
    with pytest.raises(treepress.TreepressError, match="not both"):
        treepress.summarize(text, 100, rate=0.5)


def test_a_transcripts_line_is_traced_to_its_speakers_name():
    talk = "ANN: The pier is lost. A storm took it.\n\nTOM: Repairs start in May."
    line = treepress.summarize(talk).lines[1]
    assert line.text == "ANN: A storm took it."
    assert [line.source[start:end] for start, end in line.kept] == ["ANN", "A storm took it."]
