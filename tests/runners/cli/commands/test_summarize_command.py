import json
import re
from pathlib import Path

import pytest
from jobs import manifest, run, succeed, table, write_files
from prerequisites import require
from topics import STORM

import treepress
from treepress.models.encoder.stock_models import RANKER, choose_stock

NEWS = Path(__file__).parents[4] / "examples" / "news"
# Astral characters are two units in UTF-16 and one code point in the tables.
AHEAD = "Storm report\n\n🌊🌊 Café Señor 👩‍🚒 reopened in Łódź after the 🌪️ storm.\n\n"
WIRE = (
    "NORTHPORT (Wire) _ A storm 🌊 closed the café in Kelmouth harbour on Friday, leaving 4,000 "
    "homes without power. But officials called the damage ``the worst in a decade'' on Friday."
)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("summarize")
    texts = {
        f"{path.parent.name}/{path.name}": AHEAD
        + path.read_text(encoding="utf-8").split("\n\n", 2)[2]
        for path in NEWS.glob("*/*.txt")
    }
    texts["wire/1.txt"] = WIRE
    texts["long/1.txt"] = "The pier fell into the sea. It " + "rained, and it " * 200 + "hailed."
    write_files(folder / "in", texts)
    flags = ["--words", 60, "--preselect", 12, "--workers", 1]
    succeed("summarize", folder / "in", "-o", folder / "out", *flags)
    return folder / "out"


def words_of(text):
    return [re.sub("^an$", "a", word) for word in re.findall(r"[^\W_]+|🌊", text.lower())]


def test_every_line_is_rebuilt_from_its_kept_spans(out):
    documents = {(row["topic"], row["doc_id"]): row["text"] for row in table(out, "documents")}
    sentences = {(r["topic"], r["doc_id"], r["sentence"]): r for r in table(out, "sentences")}
    compressed = behind_emoji = 0
    for summary in table(out, "summaries"):
        for line in summary["lines"]:
            text = documents[summary["topic"], line["doc_id"]]
            sentence = sentences[summary["topic"], line["doc_id"], line["sentence"]]
            rebuilt = " ".join(text[span["start"] : span["end"]] for span in line["kept"])
            assert words_of(rebuilt) == words_of(line["text"])
            edges = [edge for span in line["kept"] for edge in (span["start"], span["end"])]
            edges = [sentence["start"], *edges, sentence["end"]]
            assert edges == sorted(edges)
            compressed += len(words_of(rebuilt)) < len(words_of(sentence["text"]))
            behind_emoji += {"🌊", "é"} <= set(text[: sentence["start"]])
    assert compressed >= 3
    assert behind_emoji >= 8


def test_summaries_keep_to_the_budget(out):
    rows = {row["topic"]: row for row in table(out, "summaries")}
    assert rows.keys() >= {"harbour-storm", "museum-theft", "rail-strike", "wire"}
    for row in rows.values():
        assert row["summary"] == "\n".join(line["text"] for line in row["lines"])
        assert row["words"] == len(row["summary"].split()) <= 60
        assert row["optimal"]
    assert rows["harbour-storm"]["words"] >= 55
    assert rows["wire"]["summary"].startswith("A storm 🌊 closed")
    assert '\nBut officials called the damage "the worst in a decade"' in rows["wire"]["summary"]


def test_a_sentence_too_long_to_use_is_counted(out):
    [reject] = table(out, "rejects")
    assert (reject["topic"], reject["doc_id"]) == ("long", "long/1.txt")
    assert reject["reason"].startswith("sentence 1: it is too long")


def test_only_preselected_sentences_are_parsed(out):
    documents = {(row["topic"], row["doc_id"]): row["text"] for row in table(out, "documents")}
    rows = table(out, "sentences")
    for row in rows:
        assert documents[row["topic"], row["doc_id"]][row["start"] : row["end"]] == row["text"]
        assert row["salience"] is not None
    storm = [row for row in rows if row["topic"] == "harbour-storm"]
    assert sum(row["parse"] is not None for row in storm) == 12 < len(storm)
    parsed = {(r["topic"], r["doc_id"], r["sentence"]) for r in rows if r["parse"]}
    assert len(parsed) == manifest(out)["counts"]["parsed"]
    for name in ("compressions", "clauses"):
        found = {(r["topic"], r["doc_id"], r["sentence"]) for r in table(out, name)}
        assert found and found <= parsed
    assert 3 <= max(row["rank"] for row in table(out, "compressions")) <= 5


def test_evaluate_scores_an_output_folder(out, tmp_path):
    rows = table(out, "summaries")
    write_files(tmp_path, {f"{row['topic']}/A.txt": row["summary"] for row in rows[:2]})
    result = succeed("evaluate", "summaries", out, tmp_path, "--json")
    scores = json.loads(result.stdout)
    assert scores["topics"] == 2
    assert scores["ROUGE-SU4"]["recall"] == {"mean": 1, "low": 1, "high": 1}
    assert "Topics with no reference" in result.stderr


def test_evaluate_scores_another_systems_files(tmp_path):
    write_files(tmp_path, {"ours/a.txt": "The pier fell.", "refs/A.1.txt": "The pier fell down."})
    lines = succeed("evaluate", "summaries", tmp_path / "ours", tmp_path / "refs").stdout.split(
        "\n"
    )
    assert lines[2].split()[:2] == ["ROUGE-2", "66.67"]


def test_a_budget_smaller_than_any_sentence_is_a_reject(tmp_path):
    texts = {"in/short/a.txt": "The pier fell.", "in/long/a.txt": STORM[0][0]}
    flags = ["-o", tmp_path / "out", "--words", 3, "--workers", 1]
    succeed("summarize", write_files(tmp_path, texts) / "in", *flags)
    [reject] = table(tmp_path / "out", "rejects")
    assert (reject["topic"], reject["stage"]) == ("long", "select")
    assert "smaller than any sentence" in reject["reason"]
    assert [row["summary"] for row in table(tmp_path / "out", "summaries")] == ["The pier fell."]


def test_cluster_prints_a_summary_for_each_story(tmp_path):
    rows = [{"text": path.read_text(encoding="utf-8")} for path in NEWS.glob("*/*.txt")]
    write_files(tmp_path, {"feed.jsonl": "\n".join(map(json.dumps, rows))})
    flags = ["--cluster", "--preselect", 3, "--workers", 1]
    stories = succeed("summarize", tmp_path / "feed.jsonl", *flags).stdout.split("\n\n")
    assert len(stories) == 3
    assert all(re.match(r"# \w+ \w+ \w+\n[A-Z]", story) for story in stories)


def test_a_trained_salience_model_changes_what_is_picked(tmp_path):
    """These references quote each document's last paragraph, so late sentences must win."""
    endings = {
        f"refs/{path.parent.name}/{path.name}": path.read_text(encoding="utf-8").split("\n\n")[-1]
        for path in NEWS.glob("*/*.txt")
    }
    model = tmp_path / "salience.json"
    succeed("train", "salience", NEWS, write_files(tmp_path, endings) / "refs", "-o", model)
    assert json.loads(model.read_text())["weights"]["position"] < 0
    flags = ["--salience-model", model, "--preselect", 1, "--json", "--workers", 1]
    row = json.loads(succeed("summarize", NEWS / "harbour-storm", *flags).stdout)
    assert row["lines"][0]["sentence"] > 0


@pytest.mark.parametrize(
    "flags",
    [
        ["--words", 0],
        ["--preselect", "some"],
        ["--cluster", "--each"],
        ["--cluster-similarity", 0.2],
    ],
)
def test_wrong_usage(flags):
    assert run("summarize", NEWS, *flags).exit_code == 2


FEED = [
    *(
        {
            "topic": "storm",
            "id": n,
            "title": f"Storm {n}",
            "date": f"2025-03-0{n + 1}",
            "text": " ".join(each),
        }
        for n, each in enumerate(STORM)
    ),
    {
        "topic": "baker",
        "id": 3,
        "date": "2025-03-01",
        "text": "A baker won a prize for a rye loaf.",
    },
]


def run_feed(folder, rows, *flags):
    write_files(folder, {"feed.jsonl": "".join(json.dumps(row) + "\n" for row in rows)})
    out = folder / "out"
    return out, succeed("summarize", folder / "feed.jsonl", "-o", out, "--workers", 1, *flags)


def test_since_leaves_out_old_topics_and_counts_undated_documents(tmp_path):
    undated = {"topic": "zoo", "id": 4, "text": "A red panda escaped from the city zoo."}
    out, result = run_feed(tmp_path, [*FEED, undated], "--since", "3 March 2025")
    rows = {row["topic"]: row for row in table(out, "summaries")}
    assert {topic: row["title"] for topic, row in rows.items()} == {"storm": "Storm 2", "zoo": None}
    assert {line["doc_id"] for line in rows["storm"]["lines"]} == {"2"}
    assert table(out, "rejects") == []
    assert "no date, which --since counts as new: 1." in result.stderr
    assert manifest(out)["settings"]["since"] == "2025-03-03"


def test_a_quiet_night_commits_an_empty_table(tmp_path):
    out, _ = run_feed(tmp_path, FEED, "--since", "2025-04-01")
    assert table(out, "summaries") == table(out, "rejects") == []
    assert "There is nothing new." in succeed("digest", out).stdout


def test_a_query_column_gets_the_stock_model_and_only_matches_are_kept(tmp_path):
    require(choose_stock(RANKER, None, print), "fetch the stock models with `treepress setup`")
    asked = [row | {"query": "What did the divers find?"} for row in FEED]
    out, _ = run_feed(tmp_path, asked, "--only-matches", "--words", 20)
    [row] = table(out, "summaries")
    assert row["summary"].startswith("Divers found deep cracks")
    assert manifest(out)["models"]["ranker"].startswith(RANKER)
    assert table(out, "rejects") == []


def test_a_watchlist_with_a_rate_reaches_the_tables_the_digest_and_the_report(tmp_path):
    code = "```sh\ntide --berth <b>\n    # *all* berths\n```"
    text = f"The tool has many uses in a harbour office. {STORM[0][0]} To list them, run:\n\n{code}"
    flags = "--query", "divers", "--query", "berth", "--stock-models", "none", "--rate", 0.5
    rows = [*FEED, {"topic": "manual", "id": "m", "text": text}]
    out, _ = run_feed(tmp_path, rows, *flags, "--only-matches")
    found = {row["topic"]: row["summary"] for row in table(out, "summaries")}
    assert found.keys() == {"manual", "storm"}
    assert found["manual"] == f"To list them, run:\n{code}"
    assert "Divers" in found["storm"]
    settings = manifest(out)["settings"]
    assert [settings[key] for key in ("query", "rate", "words")] == [["berth", "divers"], 0.5, None]
    assert "      tide --berth <b>\n          # *all* berths\n" in succeed("digest", out).stdout
    succeed("report", out, "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert "berth · divers" in page
    assert 'class="written">To list them, run:\n```sh\ntide --berth &lt;b&gt;\n    #' in page


def test_a_plain_job_uses_no_stock_model(out):
    assert manifest(out)["models"]["ranker"] == "none"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--only-matches"], "--only-matches needs --query"),
        (["--words", "50", "--rate", "0.5"], "not both"),
        (["--rate", "1.5"], "at most 1"),
        (["--since", "March"], "names no day"),
        (["--since", ""], "names no day"),
        (["--since", "3/4/2025"], "--date-order"),
    ],
)
def test_wrong_use_of_since_and_only_matches(flags, cause):
    result = run("summarize", NEWS, *flags)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_summary_of_under_half_its_budget_says_why(tmp_path):
    rows = "\n".join(f"| berth {n} | {n * 3} metres |" for n in range(80))
    text = f"The harbour has eighty berths for the ships that call there.\n\n{rows}"
    write_files(tmp_path / "in", {"port/1.md": text})
    done = succeed("summarize", tmp_path / "in", "-o", tmp_path / "out", "--workers", 1)
    [row] = table(tmp_path / "out", "summaries")
    assert row["shortfall"].startswith("it has 11 of 100 words, because")
    assert f"The summary of 'port' is short: {row['shortfall']}." in " ".join(done.stderr.split())
    assert treepress.summarize(text).shortfall == row["shortfall"]
