"""The lower layers that the parser and the judge share."""

import numpy as np
from faithful_cases import CASES

from treepress.models.cuts.judge import words_of
from treepress.models.encoder import trunk
from treepress.models.encoder.runtime import Encoder, by_word
from treepress.models.encoder.stored import load, load_divided
from treepress.models.parser.builtin import load_parser
from treepress.models.parser.files import PARSER, PIECES, SHIPPED

FILES = SHIPPED / PARSER, SHIPPED / PIECES


def test_the_two_parts_give_what_the_whole_does(parse):
    whole, (lower, upper) = load(*FILES), load_divided(*FILES)
    readings = [whole.speller.read(*words_of(parse(case["text"]))) for case in CASES[:8]]
    in_parts = by_word(readings, upper.run(lower.encoder.by_piece(readings)))
    assert all(map(np.array_equal, whole.encoder.run(readings), in_parts))


def test_a_sentence_just_parsed_is_not_read_again(monkeypatch):
    parser, read, by_piece = load_parser(), [], Encoder.by_piece
    monkeypatch.setattr(
        Encoder, "by_piece", lambda it, some: read.extend(some) or by_piece(it, some)
    )
    parse = parser.parse("The trunk reads this unusual sentence but once.")
    parser.read([words_of(parse)])
    assert len(read) == 1


def test_states_that_were_forgotten_come_out_the_same(parse, monkeypatch):
    monkeypatch.setattr(trunk, "_PIECES_KEPT", 30)
    stored, _ = load_divided(*FILES)
    shared = trunk.Trunk(stored.encoder)
    readings = [stored.speller.read(*words_of(parse(case["text"]))) for case in CASES[:8]]
    together = shared.states(readings)
    (again,) = shared.states(readings[:1])
    assert again is not together[0]
    assert np.array_equal(again, together[0])
