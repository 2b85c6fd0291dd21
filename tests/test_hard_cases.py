"""Inputs that break other tools, through each whole job."""

import re

import pytest
from jobs import succeed, table, write_files

ORDINARY = "The harbour closed on Friday after a storm wrecked the main pier."
NUMBERS = [
    "Prices rose by 100%annually in the old town.",
    "The teacher wrote 3+4 on the board on Monday.",
    "The river rose by 2 1/2 feet during the night.",
]
EMOJI = "The fans 👩‍👩‍👧 at the café cheered 🎉 loudly when the ferry, which was late, arrived."
SPEECH = "so then we went down to the harbour and you know the boats were all gone"
TEXTS = {
    "long sentence/a.txt": f"{ORDINARY} The boats {'and the nets ' * 1154}sank. Ferries stopped.",
    "long word/a.txt": f"{ORDINARY} The code was {'x7' * 7500} today. Ferries stopped.",
    "short transcript/a.txt": SPEECH,
    "transcript/a.txt": " ".join([SPEECH] * 200),
    "transcript in lines/a.txt": "\n".join([SPEECH, "yes i saw that", "and the pier was gone"] * 3),
    "dots/a.txt": f"{ORDINARY}\n\n{'.' * 5000}\n\n{'. ' * 3000}\n\nIndex . . . 7\n\nIt reopened.",
    "only dots/a.txt": "." * 80 + "\n" + ". " * 40,
    "numbers/a.txt": " ".join(NUMBERS),
    "emoji/a.txt": f"😀😀😀\n\n{EMOJI}",
    "été à Zürich/première page (1).txt": ORDINARY,
    "empty/a.txt": "",
    "binary/a.txt": "\0\1\2\3" * 50,
}
MILLION = "\n\n".join(
    f"The council of district {n} approved {n + 2} new homes on the land beside the old railway "
    f"station, after a long debate about the cost of roads, schools, drains and street lights."
    for n in range(5700)
)
JOBS = {"summarize": "summaries", "compress": "compressions", "simplify": "simplifications"}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hard") / "mes données"
    hard = write_files(folder / "dépêches de l'été", TEXTS)
    # Only summarize parses a part of a document; the others would parse for minutes.
    large = write_files(folder / "million", {"a.txt": MILLION})
    for job in JOBS:
        inputs = [hard, large] if job == "summarize" else [hard]
        done = succeed(job, *inputs, "-o", folder / job, "--workers", 1)
        assert "Traceback" not in done.stderr
    return folder


@pytest.fixture(params=JOBS)
def job(request):
    return request.param


@pytest.fixture
def rows(outputs, job):
    def rows(name, topic):
        return [row for row in table(outputs / job, name) if row["topic"] == topic]

    return rows


@pytest.fixture
def said(rows, job):
    """The lines that the job wrote for a topic."""

    def said(topic):
        found = rows(JOBS[job], topic)
        if job == "summarize":
            return [line["text"] for row in found for line in row["lines"]]
        return [text for row in found for text in row.get("texts") or [row["text"]]]

    return said


def letters(text):
    return "".join(filter(str.isalnum, text)).lower()


def test_every_topic_has_a_result_or_a_reject_that_is_no_crash(outputs, job):
    rejects = table(outputs / job, "rejects")
    answered = {row["topic"] for row in table(outputs / job, JOBS[job]) + rejects}
    assert answered >= {name.partition("/")[0] for name in TEXTS}
    assert [row for row in rejects if re.search(r"[a-z]Error\b", row["reason"])] == []


def test_sentences_hold_every_word_of_their_documents(outputs, job):
    sentences = table(outputs / job, "sentences")
    for document in table(outputs / job, "documents"):
        own = [row for row in sentences if row["topic"] == document["topic"]]
        assert all(row["text"] == document["text"][row["start"] : row["end"]] for row in own)
        assert letters("".join(row["text"] for row in own)) == letters(document["text"])


@pytest.mark.parametrize("job", ["compress", "simplify"])
def test_every_sentence_is_rewritten_or_counted(outputs, job):
    done = {(row["topic"], row["sentence"]) for row in table(outputs / job, JOBS[job])}
    left = [
        row
        for row in table(outputs / job, "sentences")
        if (row["topic"], row["sentence"]) not in done
    ]
    rejects = [
        row for row in table(outputs / job, "rejects") if row["stage"] not in ("read", "segment")
    ]
    assert [row["topic"] for row in left] == [row["topic"] for row in rejects]


@pytest.mark.parametrize("job", ["summarize"])
def test_a_document_of_a_million_characters(rows, said):
    assert len(MILLION) > 1_000_000
    assert len(rows("sentences", "million")) == 5700
    assert said("million")
    assert rows("rejects", "million") == []


@pytest.mark.parametrize("topic", ["long sentence", "long word"])
def test_a_sentence_of_15000_characters_is_a_reject_and_its_neighbours_go_on(rows, said, topic):
    assert max(len(row["text"]) for row in rows("sentences", topic)) > 15_000
    (reject,) = rows("rejects", topic)
    assert "too long" in reject["reason"]
    assert "harbour closed" in said(topic)[0]


def test_a_transcript_with_no_punctuation(rows, said, job):
    assert said("transcript")
    assert rows("rejects", "transcript") == []
    assert len(rows("sentences", "transcript in lines")) == 9
    if job != "summarize":
        assert "harbour" in said("short transcript")[0]


def test_rows_of_dots(rows, said):
    assert "harbour closed" in said("dots")[0]
    assert rows("sentences", "dots")[-1]["text"] == "It reopened."


def test_odd_numbers_are_kept_whole_or_not_at_all(rows, said):
    assert [row["text"] for row in rows("sentences", "numbers")] == NUMBERS
    assert rows("rejects", "numbers") == []
    text = " ".join(said("numbers"))
    assert re.search(r"\d", text)
    assert not re.search(r"\d", re.sub(r"100%|3\+4|2 1/2", "", text))


def test_offsets_count_code_points_past_emoji(rows, job):
    (document,) = rows("documents", "emoji")
    found = rows(JOBS[job], "emoji")[-1]
    found = found["lines"][-1] if job == "summarize" else found
    text, kept = (
        (found["texts"][0], found["kept"][0])
        if job == "simplify"
        else (found["text"], found["kept"])
    )
    assert "cheered" in text
    assert letters("".join(document["text"][s["start"] : s["end"]] for s in kept)) == letters(text)
    assert ("👩" in text) == ("👩‍👩‍👧" in text)


def test_paths_with_spaces_and_accents(rows, said):
    (document,) = rows("documents", "été à Zürich")
    assert document["doc_id"] == "été à Zürich/première page (1).txt"
    assert said("été à Zürich")


def test_empty_and_binary_files_say_what_they_are(rows):
    assert all(topic in rows("rejects", topic)[0]["reason"] for topic in ("empty", "binary"))


def test_the_report_shows_them_all(outputs, job):
    assert "été à Zürich" in succeed("report", outputs / job, "--html", "-").stdout
