"""The neural scorer, on the real base model. Outside CI, training is skipped without PyTorch."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from compression_pairs import UNSEEN, examples
from faithful_cases import CASES, breaches

from treepress.models.compression import neural
from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.model import Model
from treepress.models.compression.settings import ENCODER, STYLES, CompressionSettings
from treepress.models.compression.training import train_model
from treepress.models.encoder import extras
from treepress.models.errors import TreepressError
from treepress.models.syntax.outline import Outline


def needs(package):
    missing = not find_spec(package) and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason=f"{package} is not installed")


def shipped():
    from treepress.models.compression.neural.encoder import load_encoder

    content = (Path(neural.__file__).parent.parent / "weights" / "neural.npz").read_bytes()
    adapter = Model.from_bytes(content).adapter
    return adapter, load_encoder(adapter, ENCODER)


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(extras, "_NEEDED", "a_package_that_is_not_there")
    with pytest.raises(TreepressError, match=r"pip install '\.\[neural-train\]'"):
        extras.require_pytorch("training")


@pytest.mark.parametrize("style", STYLES)
def test_the_guards_still_hold(parse, style):
    settings = CompressionSettings(scorer="neural", style=style, n_best=10, rate=0.6)
    found = load_compressor(settings).compress_all([parse(case["text"]) for case in CASES])
    for case, compressions in zip(CASES, found, strict=True):
        assert breaches(case, [each.text for each in compressions]) == []


def test_scores_do_not_depend_on_the_batch(parse):
    _, encoder = shipped()
    outlines = [Outline(parse(case["text"])) for case in CASES]
    together, backwards = encoder.log_odds(outlines), encoder.log_odds(outlines[::-1])[::-1]
    for outline, first, second in zip(outlines, together, backwards, strict=True):
        (alone,) = encoder.log_odds([outline])
        assert alone.tobytes() == first.tobytes() == second.tobytes()
        assert alone.std() > 0


def test_every_word_of_a_sentence_past_the_window_is_scored(parse):
    outline = Outline(parse("The ship called at " + "Ystradgynlais, " * 100 + "and Oslo."))
    (odds,) = shipped()[1].log_odds([outline])
    assert odds.shape == (106, 3)
    assert odds.all()


def test_the_base_model_can_come_from_a_folder_but_must_be_the_same(parse, tmp_path):
    from huggingface_hub import hf_hub_download

    def compress(**settings):
        settings = CompressionSettings(scorer="neural", n_best=3, **settings)
        return load_compressor(settings).compress(parse(UNSEEN))

    same, other = tmp_path / "same", tmp_path / "other"
    same.mkdir()
    with pytest.raises(TreepressError, match="cannot load the encoder"):
        compress(encoder=str(same))
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        shutil.copy(hf_hub_download(ENCODER, name), same)
    assert compress(encoder=str(same)) == compress()
    weights = shutil.copytree(same, other) / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + bytes(4))
    with pytest.raises(TreepressError, match="not the one that the model was trained on"):
        compress(encoder=str(other))


@needs("torch")
def test_onnx_runtime_gives_what_pytorch_gave_in_training(parse):
    import torch

    from treepress.models.compression.neural.windows import load_base, windows_of
    from treepress.models.encoder.network import Network

    adapter, encoder = shipped()
    base, outline = load_base(ENCODER), Outline(parse(CASES[0]["text"]))
    reference = Network(base, len(STYLES), rank=32)
    reference.tensors |= {name: torch.tensor(a).float() for name, a in adapter.arrays.items()}
    ((reading, _),) = windows_of(base, outline)
    ((_, rows),) = reference.run([reading])
    expected = rows[reading.places]
    assert np.abs(encoder.log_odds([outline])[0] - expected).mean() < 0.1 * expected.std()


@needs("torch")
def test_an_adapter_learns_a_users_pairs(parse):
    from treepress.models.compression.neural.encoder import load_encoder
    from treepress.models.compression.neural.training import with_adapter

    corpora = {"own": examples(parse, drops_times=True) * 4}
    plain = train_model(corpora)
    content = with_adapter(plain, corpora, ENCODER).to_bytes()
    encoder = load_encoder(Model.from_bytes(content).adapter, ENCODER)
    (odds,) = encoder.log_odds([Outline(parse(UNSEEN))])
    assert odds[-2:].max() < odds[:-2].min()
    compressor = load_compressor(CompressionSettings(model=content, scorer="neural"))
    assert compressor.compress(parse(UNSEEN))[0].text == UNSEEN.replace(" on Thursday", "")
    with pytest.raises(TreepressError, match="has no neural scorer"):
        load_compressor(CompressionSettings(model=plain.to_bytes(), scorer="neural"))
