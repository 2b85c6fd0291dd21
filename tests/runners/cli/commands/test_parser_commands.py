"""`train parser` and `evaluate parser`."""

import json
import os
import re
from importlib.util import find_spec

import numpy as np
import pytest
from jobs import run, succeed

# Each word is form/tag/head/relation, and `_` marks one with no space after it.
SENTENCES = [
    "Ann/NNP/2/nsubj sold/VBD/0/root the/DT/4/det boats/NNS/2/obj on/IN/6/case Monday_/NNP/2/obl "
    "././2/punct",
    "The/DT/2/det bridge_/NN/7/nsubj ,/,/5/punct which/WDT/5/nsubj leaked_/VBD/2/acl:relcl "
    ",/,/5/punct closed_/VBD/0/root ././7/punct",
]


def conllu(sentences=SENTENCES):
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, tag, head, relation = word.split("/")
            misc = "SpaceAfter=No" if form.endswith("_") else "_"
            form = form.rstrip("_")
            lines.append(f"{number}\t{form}\t{form}\tX\t{tag}\t_\t{head}\t{relation}\t_\t{misc}")
        lines.append("")
    return "\n".join(lines) + "\n"


def evaluate(folder, sentences, *flags):
    (file := folder / "gold.conllu").write_text(conllu(sentences))
    return json.loads(succeed("evaluate", "parser", file, "--json", *flags).stdout)


def test_a_parser_that_agrees_with_the_treebank_scores_100(tmp_path):
    scores = evaluate(tmp_path, SENTENCES)
    assert [scores.pop(name) for name in ("sentences", "words", "phrases")] == [2, 11, 2]
    assert set(scores.values()) == {100}


def test_each_disagreement_lowers_its_own_score(tmp_path):
    (trees := tmp_path / "trees.tsv").write_text(
        "a\t(ROOT (S (NP-SBJ (NNP Ann)) (VP (VBD sold) (NP (NP (DT the) (NNS boats)) "
        "(PP (IN on) (NP (NNP Monday))))) (. .)))\n"
    )
    other = SENTENCES[0].replace("2/obl", "4/nmod").replace("NNS", "NN")
    scores = evaluate(tmp_path, [other], "--trees", trees)
    assert scores["tags"] == scores["uas"] == scores["las"] == pytest.approx(100 * 5 / 6)
    assert scores["brackets"] == pytest.approx(200 * 6 / 13)
    assert scores["boundaries"] == scores["real"] == scores["found"] == 100
    assert (
        evaluate(tmp_path, [other.replace("2/obj", "6/nmod").replace("4/nmod", "2/obj")])["real"]
        == 0
    )


def test_corenlp_is_scored_on_the_same_sentences(tmp_path, corenlp_url):
    scores = evaluate(tmp_path, SENTENCES, "--corenlp-url", corenlp_url)
    assert scores["boundaries"] == 100
    assert scores["uas"] > 80


def test_a_treebank_without_penn_tags_is_refused(tmp_path):
    (file := tmp_path / "a.conllu").write_text(conllu().replace("NNS", "_"))
    done = run("evaluate", "parser", file)
    assert done.exit_code == 1
    assert "Penn Treebank tag" in done.stderr


def tiny_encoder(folder, labels=()):
    """A one-layer BERT with random weights, as a stock model's folder holds one."""
    from safetensors.numpy import save_file
    from tokenizers import BertWordPieceTokenizer

    words = sorted(set(re.findall(r"\w+|[.,]", " ".join(SENTENCES).lower().replace("_", ""))))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    width, layer = 64, "encoder.layer.0"
    rows = {f"embeddings.{n}_embeddings": 99 for n in ("word", "position", "token_type")}
    linear = ["attention.output.dense", "intermediate.dense", "output.dense"]
    linear += [f"attention.self.{part}" for part in ("query", "key", "value")]
    biased = {f"{layer}.{name}": width for name in linear}
    biased |= {"classifier": len(labels)} if labels else {}
    random = np.random.default_rng(0)
    weights = {f"{n}.weight": random.normal(0, 0.1, (r, width)) for n, r in (rows | biased).items()}
    weights |= {f"{name}.bias": np.zeros(count) for name, count in biased.items()}
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights[f"{name}.LayerNorm.weight"] = np.ones(width)
        weights[f"{name}.LayerNorm.bias"] = np.zeros(width)
    folder.mkdir()
    save_file({n: w.astype(np.float32) for n, w in weights.items()}, folder / "model.safetensors")
    config = {"model_type": "bert", "num_attention_heads": 4, "id2label": dict(enumerate(labels))}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("\n".join(pieces))
    BertWordPieceTokenizer({p: n for n, p in enumerate(pieces)}).save(
        str(folder / "tokenizer.json")
    )
    return folder


@pytest.mark.skipif(not find_spec("torch") and not os.environ.get("CI"), reason="needs PyTorch")
def test_training_learns_a_treebank_from_random_weights(tmp_path):
    (treebank := tmp_path / "train.conllu").write_text(conllu(SENTENCES * 500))
    (texts := tmp_path / "texts.jsonl").write_text('{"text": "Ann sold the bridge."}\n')
    encoder = tiny_encoder(tmp_path / "encoder")
    names = tiny_encoder(tmp_path / "names", ["O", "B-PER", "B-LOC", "B-ORG"])
    models = "--encoder", encoder, "--teacher", encoder, "--names", names
    done = succeed("train", "parser", treebank, "--text", texts, *models, "-o", tmp_path / "out")
    assert "Parser, taught, epoch 1" in done.stderr
    assert evaluate(tmp_path, SENTENCES, "--model", tmp_path / "out")["las"] == 100
    assert evaluate(tmp_path, [SENTENCES[0].replace("boats", "yachts")])["las"] == 100
