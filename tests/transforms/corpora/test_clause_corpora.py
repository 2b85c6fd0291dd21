import gzip

import pytest
from treebanks import BRAT_STANDOFF, BRAT_TEXT, SENTENCES, conllu

from treepress.models.errors import UnusableInputError
from treepress.models.parser.sentences import find_sentences
from treepress.transforms.corpora.brat import read_brat, split_sentences
from treepress.transforms.corpora.clauses import parse_corpora
from treepress.transforms.corpora.conllu import read_conllu

RELATIVE = ("which opened in 1932", "relative", False)
VERBAL = ("made of lead", "verbal", True)


def marked(texts):
    return [(t.text[slice(*x.span)], x.kind, x.restrictive) for t in texts for x in t.labels]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n\n", "\n").rstrip(),
        lambda text: text.replace("\t", "    "),
    ],
)
def test_conllu_however_it_was_saved(save):
    texts = list(read_conllu(save(conllu()), "a.conllu"))
    assert [text.text for text in texts][::3] == [
        "The bridge, which opened in 1932, carries trains.",
        "Zoë sells apples.",
    ]
    assert marked(texts) == [RELATIVE, ("the capital of Portugal", "nominal", False), VERBAL]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Lee/PROPN/0/root ,/PUNCT/3/punct 58/NUM/1/appos", [("58", "adjectival", False)]),
        ("Lee/PROPN/0/root (/PUNCT/3/punct tall/ADJ/1/amod", [("tall", "adjectival", False)]),
        (
            "Lee/PROPN/0/root ,/PUNCT/4/punct of/ADP/4/case Ely/PROPN/1/nmod",
            [("of Ely", "prepositional", False)],
        ),
        ("Lee/PROPN/0/root of/ADP/3/case Ely/PROPN/1/nmod", []),
        ("poet/NOUN/0/root Lee/PROPN/1/appos", []),
        ("plan/NOUN/0/root to/PART/3/mark go/VERB/1/acl", []),
        ("fact/NOUN/0/root ,/PUNCT/4/punct has/AUX+/4/aux gone/VERB/1/acl", []),
    ],
)
def test_gold_kinds(sentence, expected):
    assert marked(read_conllu(conllu([sentence]), "a.conllu")) == expected


def test_contractions_and_empty_nodes():
    lines = conllu(["I/PRON/4/nsubj do/AUX+/4/aux n't/PART/4/advmod go/VERB/0/root"]).split("\n")
    lines.insert(2, "2-3\tdon't" + "\t_" * 8)
    lines.insert(5, "3.1\tgo" + "\t_" * 8)
    assert [text.text for text in read_conllu("\n".join(lines), "a")] == ["I don't go"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("The bridge opened.", "line 1: CoNLL-U needs"),
        (conllu(["a/NOUN/2/dep b/NOUN/1/dep"]), "line 2: .* cycle"),
        (conllu(["a/NOUN/7/dep"]), "line 2: .* a head from 0 to 1"),
        (conllu(["a/NOUN/_/_"]), "line 2: .* a head from 0 to 1"),
        (conllu(SENTENCES[3:]).replace("\n3\t", "\n5\t"), "line 4: word 3 is missing"),
    ],
)
def test_bad_conllu_names_its_line(content, message):
    with pytest.raises(UnusableInputError, match=f"a.conllu, {message}"):
        list(read_conllu(content, "a.conllu"))


@pytest.mark.parametrize(
    ("text", "standoff"),
    [
        (BRAT_TEXT, BRAT_STANDOFF),
        (BRAT_TEXT.replace("\n", "\r\n"), BRAT_STANDOFF.replace("\n", "\r\n\r\n")),
        (BRAT_TEXT, BRAT_STANDOFF.replace("31 51", "32 52").replace("79 91", "81 93")),
        (BRAT_TEXT, BRAT_STANDOFF.replace("\t", "    ")),
        (BRAT_TEXT, BRAT_STANDOFF.replace("31 51", "31 36;37 51") + "#1\tAnnotatorNotes T1\tok"),
        (
            BRAT_TEXT,
            "T1\tRelative 31 51\twhich opened in 1932\n"
            "T2\tNon-finite 79 91\tmade of lead\nA1\tRestrictive T2",
        ),
    ],
)
def test_brat_however_it_was_saved(text, standoff):
    document, others = read_brat(text, standoff, "a.ann")
    sentences = split_sentences(document, find_sentences)
    assert (len(sentences), marked(sentences), others) == (3, [RELATIVE, VERBAL], set())


def test_brat_reports_other_types_and_keeps_a_span_whole():
    text = "He met Lee, who said no. Then yes. It rained."
    standoff = "T1\tPM 12 33\twho said no. Then yes\nT2\tPerson 7 10\tLee\nR1\tOf Arg1:T1 Arg2:T2"
    document, others = read_brat(text, standoff, "a.ann")
    sentences = split_sentences(document, find_sentences)
    assert (len(sentences), others) == (2, {"Person"})
    assert marked(sentences) == [("who said no. Then yes", None, None)]


@pytest.mark.parametrize(
    ("standoff", "message"),
    [
        (BRAT_STANDOFF.replace("31 51", "35 55"), "line 1: characters 35 to 55"),
        ("T1\tRelative 31 5100\twhich", "line 1: characters 31 to 5100"),
        (BRAT_STANDOFF.replace("verbal", "odd"), "line 4: the kind is 'odd'"),
        (BRAT_STANDOFF.replace("yes", "maybe"), "line 4: restrictive is 'maybe'"),
        (BRAT_STANDOFF + "A5\tType T9 verbal", "line 7: no span is named T9"),
        (BRAT_STANDOFF * 2, "line 7: T1 is defined twice"),
        ("which opened", "line 1: .* is no brat annotation"),
    ],
)
def test_bad_brat_names_its_line(standoff, message):
    with pytest.raises(UnusableInputError, match=f"a.ann, {message}"):
        read_brat(BRAT_TEXT, standoff, "a.ann")


def test_a_folder_of_both_formats(tmp_path, parser):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.conllu.gz").write_bytes(gzip.compress(conllu().encode()))
    (tmp_path / "more/b.txt").write_text(BRAT_TEXT, encoding="utf-8-sig")
    (tmp_path / "more/b.ann").write_text(BRAT_STANDOFF, encoding="utf-16")
    (tmp_path / "more/c.txt").write_text("It rained.")
    (tmp_path / "more/c.ann").write_text("")
    (tmp_path / "README.txt").write_text("No corpus.")
    corpus = parse_corpora([str(tmp_path)], parser, pytest.fail)
    assert [len(labels) for _, labels in corpus] == [1, 1, 1, 0, 0, 1, 1, 0]
    pair = [str(tmp_path / "more/b.txt"), str(tmp_path / "more/b.ann")]
    assert len(parse_corpora(pair, parser, pytest.fail)) == 3


def test_a_sentence_too_long_to_parse_is_noted(tmp_path, parser):
    (tmp_path / "a.conllu").write_text(conllu(["a/NOUN/0/root" + " b/NOUN/1/dep" * 500]))
    notes = []
    assert parse_corpora([str(tmp_path)], parser, notes.append) == [(None, ())]
    assert "was not parsed" in notes[0]


@pytest.mark.parametrize(
    ("name", "message"),
    [("", "holds no .conllu or .ann"), ("a.ann", "needs its text"), ("a.conllu", "no sentence")],
)
def test_what_is_missing_is_named(tmp_path, parser, name, message):
    if name:
        (tmp_path / name).write_text("\n")
    with pytest.raises(UnusableInputError, match=message):
        parse_corpora([str(tmp_path)], parser, pytest.fail)
