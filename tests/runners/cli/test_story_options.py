from pathlib import Path

import pytest
from feeds import one_day
from jobs import manifest, run, succeed, table, write_files
from stock_copies import copy_of

from treepress.models.encoder.stock_models import EMBEDDER

NEWS = Path(__file__).parents[3] / "examples" / "news"


def test_a_second_night_keeps_the_names_and_the_manifest_has_the_model(tmp_path):
    def night(*flags):
        quick = ["--preselect", 2, "--compressor", "none", "--workers", 1]
        succeed("summarize", tmp_path / "in", "-o", tmp_path / "out", "--cluster", *quick, *flags)
        rows = table(tmp_path / "out", "documents")
        return {row["doc_id"]: row["topic"] for row in rows}, manifest(tmp_path / "out")["models"]

    texts = {f"{each.doc_id}.txt": each.text for each in one_day()[:6]}
    write_files(tmp_path / "in" / "night 1", {name: texts[name] for name in ("1.txt", "4.txt")})
    before, models = night("--stock-models", "none")
    assert models["embedder"] == "none"
    write_files(tmp_path / "in" / "night 2", {name: texts[name] for name in ("0.txt", "3.txt")})
    after, models = night("--update", "--stock-models", copy_of(EMBEDDER, tmp_path / "model"))
    assert models["embedder"].startswith(f"{EMBEDDER}@")
    assert before.items() < after.items()
    assert set(after.values()) == set(before.values())


@pytest.mark.parametrize(("name", "code", "cause"), [("", 1, "no whole copy"), ("a", 2, "neither")])
def test_a_folder_without_the_model_is_an_error(name, code, cause, tmp_path):
    result = run("summarize", NEWS, "--cluster", "--stock-models", tmp_path / name)
    assert (result.exit_code, cause in result.stderr) == (code, True)
