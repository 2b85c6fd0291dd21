import subprocess
import sys

import apache_beam as beam
import pytest
from apache_beam.testing.util import assert_that, equal_to

from treepress.models.errors import TreepressError, UnusableInputError
from treepress.models.records import Reject, Sentence
from treepress.transforms.step import Step, run_step


class Shout(Step):
    stage = "shout"
    batch_size = 3

    def apply(self, sentence):
        yield sentence.text.upper()
        if sentence.text == "unusable":
            raise UnusableInputError("it is unusable")
        if sentence.text == "bug":
            raise KeyError("oops")
        if sentence.text == "outage":
            raise TreepressError("the service is down")
        if sentence.text == "child":
            spin = "import time\nwhile time.process_time() < 0.3: pass"
            subprocess.run([sys.executable, "-c", spin], check=True)


def shout(pipeline, *texts):
    sentences = [Sentence("t", "d", "s", index, 0, 1, text) for index, text in enumerate(texts)]
    return run_step(pipeline | beam.Create(sentences, reshuffle=False), Shout())


def test_a_bad_element_is_one_reject_and_its_batch_goes_on():
    with beam.Pipeline("FnApiRunner") as pipeline:
        outcome = shout(pipeline, "a", "unusable", "b", "c", "bug")
        assert_that(outcome.output, equal_to(["A", "B", "C"]), label="output")
        reasons = [
            "sentence 1: it is unusable",
            "sentence 4: a fault in treepress (KeyError: 'oops')",
        ]
        rejects = [Reject("t", "d", "s", "shout", reason) for reason in reasons]
        assert_that(outcome.rejects, equal_to(rejects), label="rejects")


def test_an_outage_fails_the_job():
    pipeline = beam.Pipeline("FnApiRunner")
    shout(pipeline, "a", "outage")
    with pytest.raises(TreepressError, match="the service is down"):
        pipeline.run()


def test_a_stage_is_charged_for_its_child_processes():
    pipeline = beam.Pipeline("FnApiRunner")
    shout(pipeline, "child")
    (counter,) = pipeline.run().metrics().query()["counters"]
    assert counter.key.metric.name == "cpu_microseconds_shout"
    assert counter.result >= 250_000
