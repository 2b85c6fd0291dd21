import json
import os
import pickle
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

import numpy as np
import pytest
from stock_copies import copy_of, stock_model

from treepress.models.encoder.stock_models import (
    EMBEDDER,
    RANKER,
    StockModel,
    choose_stock,
    load_embedder,
    load_ranker,
    version_of,
)
from treepress.models.errors import TreepressError

QUERY = "How much will the repairs cost?"
TEXTS = [
    "Repairs to the harbour will cost 18 million euros.",
    "Mending the port is expected to take 18 million euros.",
    "A star map was stolen from the museum.",
]
ODD = ["", "\ud800", "word " * 5000]


def test_the_embedder_gives_the_cosines_of_the_model_in_32_bits():
    vectors = load_embedder(stock_model(EMBEDDER)).embed(TEXTS)
    assert vectors @ vectors[0] == pytest.approx([1, 0.615, 0.156], abs=0.02)


def test_the_ranker_gives_the_logits_of_the_model_in_32_bits():
    logits = load_ranker(stock_model(RANKER)).score(QUERY, TEXTS)
    assert logits == pytest.approx([6.02, -5.83, -11.26], abs=0.5)


def test_a_result_depends_on_neither_its_batch_nor_its_thread():
    def embed(texts):
        return load_embedder(stock_model(EMBEDDER)).embed(texts)

    def score(texts):
        return load_ranker(stock_model(RANKER)).score(QUERY, texts)

    for run in (embed, score):
        with ThreadPoolExecutor(3) as pool:
            alone = np.concatenate(list(pool.map(run, [[text] for text in TEXTS + ODD])))
        assert np.isfinite(alone).all()
        assert run(TEXTS + ODD).tobytes() == alone.tobytes()
        assert len(run([])) == 0


@pytest.mark.parametrize(
    "place", ["", "all-MiniLM-L6-v2", EMBEDDER, "models--a--b/snapshots/1", "hub/a/snapshots/1"]
)
def test_a_folder_may_be_laid_out_in_any_usual_way(place, tmp_path):
    folder = copy_of(EMBEDDER, tmp_path / place)
    ranker = copy_of(RANKER, tmp_path / "a ranker")
    chosen = choose_stock(EMBEDDER, tmp_path, pytest.fail)
    assert chosen.folder == str(folder)
    assert choose_stock(RANKER, str(tmp_path), pytest.fail).folder == str(ranker)
    assert version_of(chosen) == version_of(stock_model(EMBEDDER)) != version_of(None)
    assert StockModel(**json.loads(json.dumps(asdict(chosen)))) == chosen
    assert {pickle.loads(pickle.dumps(chosen))} == {chosen}


def test_a_named_folder_must_hold_the_whole_model(tmp_path):
    assert choose_stock(EMBEDDER, "none", pytest.fail) is None
    with pytest.raises(TreepressError, match="not a folder"):
        choose_stock(EMBEDDER, tmp_path / "missing", pytest.fail)
    copy_of(RANKER, tmp_path)
    cut_short = copy_of(EMBEDDER, tmp_path / "cut short") / "model.safetensors"
    with cut_short.open("rb") as stream:
        start = stream.read(100_000)
    cut_short.unlink()
    cut_short.write_bytes(start)
    (copy_of(EMBEDDER, tmp_path / "no tokenizer") / "tokenizer.json").unlink()
    with pytest.raises(TreepressError, match=f"no whole copy .* `hf download {EMBEDDER} "):
        choose_stock(EMBEDDER, tmp_path, pytest.fail)


def test_a_worker_must_have_the_drivers_bytes(tmp_path):
    chosen = choose_stock(EMBEDDER, copy_of(EMBEDDER, tmp_path), pytest.fail)
    with pytest.raises(TreepressError, match="a worker lacks"):
        load_embedder(replace(chosen, folder=str(tmp_path / "elsewhere")))
    (tmp_path / "tokenizer.json").unlink()
    (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(TreepressError, match="differs from the driver's"):
        load_embedder(chosen)


def test_with_no_network_there_is_no_model_and_no_retrying(tmp_path):
    script = (
        "import sys\n"
        "sys.addaudithook(lambda event, _: event == 'socket.connect' and print('try'))\n"
        "from treepress.models.encoder.stock_models import EMBEDDER, choose_stock\n"
        "assert 'numpy' not in sys.modules\n"
        "for _ in range(2): assert choose_stock(EMBEDDER, None, print) is None"
    )
    plain = {k: v for k, v in os.environ.items() if not k.upper().endswith(("_PROXY", "_OFFLINE"))}
    # A port that is ours and does not listen refuses every connection.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        environment = plain | hub | {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, "-c", script], env=environment, capture_output=True, text=True
        )
    assert (done.returncode, done.stderr) == (0, "")
    *tries, first, second = done.stdout.splitlines()
    # The hub's client may make a request of its own. A download would make seven.
    assert (tries, first) in ((["try"], second), (["try", "try"], second))
    assert "cannot be had" in first
    assert "--stock-models" in first
