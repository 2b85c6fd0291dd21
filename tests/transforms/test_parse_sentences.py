import apache_beam as beam
from apache_beam.testing.util import assert_that, equal_to

from treepress.models.records import Sentence
from treepress.transforms.parse_sentences import ParseSentences
from treepress.transforms.parse_store import Journal, ParseStore, stored_parses
from treepress.transforms.parser.handle import parser_for_job
from treepress.transforms.parsing import Parsing
from treepress.transforms.records import Parsed
from treepress.transforms.shards import StoredShard
from treepress.transforms.storage import Location

KNOWN = "Zoë 🙂 paid 2 1/2 dollars (in cash) to the BBC in Paris."
NEW = "The ferry left at noon."
TOO_LONG = "word " * 4000


def sentence(text, index=0):
    return Sentence("t", "d", "s", index, 17, 17 + len(text), text)


def journal_with(folder, parse):
    journal = Journal(folder)
    journal.add(Parsed(sentence(parse.text), parse))
    journal.save()
    return tuple(map(StoredShard, folder.children()))


def test_a_stored_parse_comes_back_exactly(tmp_path, parse):
    (shard,) = journal_with(Location.of(str(tmp_path)), parse(KNOWN))
    assert list(stored_parses(shard)) == [parse(KNOWN)]


def test_a_file_cut_short_by_a_kill_holds_no_parses(tmp_path, parse):
    (shard,) = journal_with(Location.of(str(tmp_path)), parse(KNOWN))
    for content in (shard.file.read()[:200], b""):
        shard.file.write(content)
        assert list(stored_parses(shard)) == []


def test_tiny_bundles_do_not_note_their_parses_in_a_file_each(tmp_path, parse):
    journal, parsed = Journal(Location.of(str(tmp_path))), Parsed(sentence(NEW), parse(NEW))
    for _ in range(200):
        journal.add(parsed)
        journal.end_bundle()
    assert 1 < len(list(tmp_path.iterdir())) < 50


def test_only_new_texts_are_parsed_and_each_once(tmp_path, parse):
    folder = Location.of(str(tmp_path))
    store = ParseStore(folder / "new", journal_with(folder / "old", parse(KNOWN)))
    sentences = [sentence(text, index) for index, text in enumerate([KNOWN, NEW, NEW, TOO_LONG])]
    pipeline = beam.Pipeline("FnApiRunner")
    with parser_for_job() as handle:
        outcome = pipeline | beam.Create(sentences) | ParseSentences(Parsing(handle, store=store))
        expected = [Parsed(each, parse(each.text)) for each in sentences[:3]]
        assert_that(outcome.output, equal_to(expected), label="output")
        assert_that(outcome.unparsed, equal_to(sentences[3:]), label="unparsed")
        stages = outcome.rejects | beam.Map(lambda reject: (reject.stage, reject.reason[:10]))
        assert_that(stages, equal_to([("parse", "sentence 3")]), label="rejects")
        counters = pipeline.run().metrics().query()["counters"]
    counts = {counter.key.metric.name: counter.result for counter in counters}
    assert (counts["parsed"], counts["reused"]) == (2, 1)
    noted = [p for file in store.journal.children() for p in stored_parses(StoredShard(file))]
    assert noted == [parse(NEW)]


def test_a_sentence_past_the_limits_costs_its_batch_nothing(monkeypatch, parser):
    batches, real = [], parser.parse_all

    def parse_all(_, texts):
        batches.append(sorted(texts))
        return real(texts)

    monkeypatch.setattr(type(parser), "parse_all", parse_all)
    sentences = [sentence(text, n) for n, text in enumerate([KNOWN, TOO_LONG, "\u200b", NEW])]
    with parser_for_job() as handle, beam.Pipeline("FnApiRunner") as pipeline:
        outcome = pipeline | beam.Create(sentences) | ParseSentences(Parsing(handle))
        reasons = outcome.rejects | beam.Map(lambda reject: reject.reason[:30])
        expected = ["sentence 1: The sentence is to", "sentence 2: The sentence has n"]
        assert_that(reasons, equal_to(expected))
    assert batches == [[NEW, KNOWN]]
