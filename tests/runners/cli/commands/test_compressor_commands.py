import json

from click.testing import CliRunner
from compression_pairs import pairs

from treepress.runners.cli import main


def test_a_users_pairs_train_a_model_that_evaluate_then_uses(tmp_path):
    rows = [{"text": text, "summaries": [short]} for text, short in pairs(drops_times=False)]
    rows += [{"text": "The mill closed.", "summary": "It shut."}, {"text": "No pair here."}]
    data, model = tmp_path / "pairs.jsonl", tmp_path / "model"
    data.write_text("\n".join(map(json.dumps, rows)))

    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        assert result.exit_code == 0, result.output
        return result

    trained = run("train", "compressor", data, "-o", model)
    assert "skipped 1 compressions that do more than delete" in trained.stderr
    assert "skipped 1 rows with no text in `summaries`" in trained.stderr
    own = json.loads(run("evaluate", "compression", data, "--model", model, "--json").stdout)
    assert own["sentences"] == 16
    assert own["word_f1"] == own["relation_f1"] == {"mean": 1, "low": 1, "high": 1}
    assert "word_f1      0." in run("evaluate", "compression", data).stdout


def test_a_table_with_no_compressions_names_the_cause(tmp_path):
    data = tmp_path / "pairs.csv"
    data.write_text("text,short\nThe old mill closed.,The mill closed.\n")
    arguments = ["evaluate", "compression", str(data)]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1
    assert "no text in `summaries` or `summary`" in result.stderr
