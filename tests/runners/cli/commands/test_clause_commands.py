import json

import pytest
from jobs import manifest, run, succeed, table, write_files
from treebanks import BRAT_STANDOFF, BRAT_TEXT, SENTENCES, conllu

TEXT = "🎉 Zoë opened the café. The museum, whose roof collapsed in May, has reopened."


def test_simplify_writes_offsets_into_the_document(tmp_path):
    folder, out = write_files(tmp_path / "in", {"a.txt": TEXT}), tmp_path / "out"
    succeed("simplify", folder, "-o", out, "--workers", 1)
    (document,) = table(out, "documents")

    def cut(span):
        return document["text"][span["start"] : span["end"]]

    plain, split = table(out, "simplifications")
    assert plain["texts"] == [cut(plain["kept"][0][0])] == ["🎉 Zoë opened the café."]
    assert split["texts"] == ["The museum has reopened.", "The museum's roof collapsed in May."]
    assert [list(map(cut, kept)) for kept in split["kept"]] == [
        ["The museum", "has reopened."],
        ["The museum", "roof collapsed in May"],
    ]
    (clause,) = table(out, "clauses")
    assert (cut(clause), cut(clause["head"])) == ("whose roof collapsed in May", "The museum")
    assert (clause["sentence"], clause["kind"], clause["restrictive"]) == (1, "relative", False)
    assert manifest(out)["counts"]["simplifications"] == len(table(out, "sentences")) == 2


def test_evaluate_reads_both_formats(tmp_path):
    write_files(tmp_path, {"a.conllu": conllu(), "b.txt": BRAT_TEXT, "b.ann": BRAT_STANDOFF})
    scores = json.loads(succeed("evaluate", "clauses", tmp_path, "--json").stdout)
    assert [scores[name] for name in ("sentences", "gold", "f1", "kind")] == [7, 5, 100, 100]


def test_a_trained_model_drives_evaluate_and_simplify(tmp_path):
    # In this corpus an appositive is no modifier.
    ours = [sentence.replace("appos", "dep") for sentence in SENTENCES]
    write_files(tmp_path, {"ours.conllu": conllu(ours * 10), "usual.conllu": conllu()})
    model = tmp_path / "model.json"
    trained = succeed("train", "clauses", tmp_path / "ours.conllu", "-o", model)
    assert "sentences 40, modifiers 20" in trained.stderr
    scores = succeed("evaluate", "clauses", tmp_path / "usual.conllu", "--model", model)
    assert {"recall 66.67", "precision 100.00"} <= {
        " ".join(line.split()) for line in scores.stdout.splitlines()
    }
    lines = [
        "The bridge, which opened in 1932, carries trains.",
        "Lisbon, the capital of Portugal, lies west.",
    ]
    flags = ["--sentence-per-line", "--workers", 1, "--model", model]
    assert succeed("simplify", "-", *flags, stdin="\n".join(lines)).stdout.splitlines() == [
        "The bridge carries trains. The bridge opened in 1932.",
        lines[1],
    ]


@pytest.mark.parametrize("command", [["simplify"], ["evaluate", "clauses"]])
def test_a_file_that_is_no_model_stops_the_command(tmp_path, command):
    write_files(tmp_path, {"a.conllu": conllu()})
    result = run(*command, tmp_path, "--model", tmp_path / "a.conllu")
    assert result.exit_code == 1
    assert "is not a treepress clause detector" in result.stderr


def test_split_chooses_the_scope_and_is_recorded(tmp_path):
    text = "The mill, which opened in 1850, closed in May, and the town shrank."
    folder = write_files(tmp_path / "in", {"a.txt": text})
    for split, count in (("all", 3), ("modifiers", 2)):
        succeed("simplify", folder, "-o", tmp_path / split, "--workers", 1, "--split", split)
        (row,) = table(tmp_path / split, "simplifications")
        assert len(row["texts"]) == count
        assert manifest(tmp_path / split)["settings"]["split"] == split
    assert run("simplify", folder, "--split", "some").exit_code == 2
