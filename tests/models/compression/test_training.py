import io
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from compression_pairs import UNSEEN, examples

from treepress.models.compression.compressor import load_compressor
from treepress.models.compression.model import Model
from treepress.models.compression.pairs import align
from treepress.models.compression.settings import TRAINABLE, CompressionSettings
from treepress.models.compression.training import train_model
from treepress.models.errors import TreepressError
from treepress.models.syntax.parse import Parse

FORMAT_1 = Path(__file__).with_name("format-1.npz")


def best(content, sentence):
    return load_compressor(CompressionSettings(model=content)).compress(sentence)[0].text


@pytest.mark.parametrize("compressor", TRAINABLE)
@pytest.mark.parametrize(
    ("drops_times", "expected"),
    [
        (True, "The famous baker painted a large cart."),
        (False, "The baker painted a cart on Thursday."),
    ],
)
def test_a_model_learns_its_editors_habit(parse, compressor, drops_times, expected):
    model = train_model({"own": examples(parse, drops_times)}, compressor)
    assert best(model.to_bytes(), parse(UNSEEN)) == expected


def test_the_order_of_examples_does_not_matter(parse):
    some = examples(parse, True)
    assert train_model({"own": some}).to_bytes() == train_model({"own": some[::-1]}).to_bytes()


def test_too_few_examples_are_refused(parse):
    with pytest.raises(TreepressError, match="3 usable pairs"):
        train_model({"own": examples(parse, True)[:3]})


def test_a_model_of_format_1_still_does_what_it_learnt(parse):
    """The file was trained on `examples(parse, True)`, with CoreNLP's parses."""
    compressor = load_compressor(CompressionSettings(model=FORMAT_1.read_bytes()))
    assert compressor.compress(parse(UNSEEN))[0].text == "The famous baker painted a large cart."


def test_a_model_of_format_1_still_scores_the_same():
    """The score is that of the release that wrote the file. A change to any feature fails this."""
    text = "The famous baker did not paint a large cart on Thursday."
    brackets = (
        "(ROOT (S (NP (DT The) (JJ famous) (NN baker)) (VP (VBD did) (RB not) (VP (VB paint) "
        "(NP (DT a) (JJ large) (NN cart)) (PP (IN on) (NP (NNP Thursday))))) (. .)))"
    )
    tags, words = zip(*re.findall(r"\((\S+) ([^ ()]+)\)", brackets), strict=True)
    relations = "det amod nsubj aux neg root det amod dobj prep pobj punct"
    sentence = Parse(
        text,
        *zip(*(found.span() for found in re.finditer(r"\w+|\.", text)), strict=True),
        tags,
        tuple(word.replace("did", "do") for word in words),
        ("O",) * 12,
        (2, 2, 5, 5, 5, -1, 8, 8, 5, 5, 9, 5),
        tuple(relations.split()),
        brackets,
    )
    settings = CompressionSettings(model=FORMAT_1.read_bytes(), rules="grammar")
    (found,) = load_compressor(settings).compress(sentence)
    assert (found.text, found.score) == ("The baker did not paint a cart.", -9.423)


def test_a_newer_format_asks_for_an_upgrade():
    header = json.dumps({"format": "treepress-compressor", "format_version": 2}).encode()
    content = io.BytesIO()
    np.savez(content, header=np.frombuffer(header, np.uint8))
    with pytest.raises(TreepressError, match="upgrade"):
        Model.from_bytes(content.getvalue())


def test_what_is_not_a_model_is_refused():
    whole = FORMAT_1.read_bytes()
    pickled = io.BytesIO()
    np.savez(pickled, header=np.array([{}], dtype=object))
    flipped = whole[:80] + bytes([whole[80] ^ 255]) + whole[81:]
    for content in (b"", b"{}", whole[:-40], flipped, pickle.dumps({}), pickled.getvalue()):
        with pytest.raises(TreepressError, match="not a compressor"):
            load_compressor(CompressionSettings(model=content))


@pytest.mark.parametrize(
    ("compression", "kept"),
    [
        ("the firm 's owner paid $ 5 .", "The firm 's owner paid $ 5"),
        ("The owner paid for a apple.", "The owner paid for an apple"),
        ("The owner sold the firm.", None),
        ("...", None),
    ],
)
def test_alignment_ignores_tokenisation_and_refuses_rewrites(parse, compression, kept):
    sentence = parse("The firm's owner paid $5 for an unripe apple.")
    found = align(sentence, compression)
    assert (found and " ".join(sentence.words[word] for word in found)) == kept
