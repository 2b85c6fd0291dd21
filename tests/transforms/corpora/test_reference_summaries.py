import pytest
from jobs import write_files

from treepress.models.errors import UnusableInputError
from treepress.transforms.corpora.summaries import read_summaries

TOPICS = ["storm", "storm-2", "news/a.txt"]


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("storm/A.250", "storm"),
        ("storm.txt", "storm"),
        ("STORM.M.100.T.A", "storm"),
        ("storm_ann.txt", "storm"),
        ("storm-2.txt", "storm-2"),
        ("news/a.txt", "news/a.txt"),
        ("news/a.ref.txt", "news/a.txt"),
    ],
)
def test_a_file_belongs_to_the_longest_topic_that_opens_its_path(tmp_path, name, topic):
    write_files(tmp_path, {name: "A pier fell.", "stormy.txt": "Rain."})
    assert read_summaries(str(tmp_path), TOPICS) == ({topic: ["A pier fell."]}, ["stormy.txt"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("refs.csv", "Topic;Summary\r\nStorm;One.\r\n\r\nstorm;Two.\r\n"),
        ("refs.jsonl", '{"topic": "storm", "summaries": ["One.", "Two."]}\n'),
    ],
)
def test_a_table(tmp_path, name, content):
    write_files(tmp_path, {name: content})
    assert read_summaries(str(tmp_path / name), TOPICS).texts == {"storm": ["One.", "Two."]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("storm.txt", " \n", "is empty"),
        ("other.txt", "Rain.", "belongs to a topic"),
        ("refs.csv", "topic,abstract\nstorm,One.\n", "no column named summary"),
    ],
)
def test_unusable_references_name_the_cause(tmp_path, name, content, message):
    with pytest.raises(UnusableInputError, match=message):
        read_summaries(str(write_files(tmp_path, {name: content})), TOPICS)
