"""The Spark runner on small pipelines of its own."""

import json
import subprocess
import sys
from dataclasses import dataclass

import apache_beam as beam
import pytest
from apache_beam.metrics.metric import MetricsFilter
from apache_beam.transforms import userstate, window

from treepress.models.errors import TreepressError
from treepress.runners import spark_stage
from treepress.runners.spark import SparkRddRunner
from treepress.runners.spark_plan import plan_stages


class Remembering(beam.DoFn):
    SEEN = beam.DoFn.StateParam(userstate.BagStateSpec("seen", beam.coders.VarIntCoder()))

    def process(self, element, seen=SEEN):
        yield element


@dataclass
class Novel(beam.PTransform):
    def expand(self, elements):
        return beam.PCollection.from_(elements)


@pytest.mark.parametrize(
    ("add", "name"),
    [
        (lambda items: items | beam.WindowInto(window.FixedWindows(5)), "WindowInto"),
        (lambda items: items | beam.Map(max, beam.pvalue.AsList(items)), "side inputs"),
        (lambda items: items | beam.ParDo(Remembering()), "state or timers"),
        (lambda items: items.pipeline | beam.io.ReadFromText(__file__), "splittable"),
        (lambda items: items | Novel(), "Novel"),
    ],
)
def test_anything_but_the_six_primitives_is_refused_by_name(add, name):
    pipeline = beam.Pipeline(SparkRddRunner())
    add(pipeline | beam.Create([("key", 1)]))
    with pytest.raises(TreepressError, match=f"cannot run .* needs .*{name}"):
        pipeline.run()


def addresses(elements, partition=0):
    pipeline = beam.Pipeline()
    pipeline | beam.Impulse() | beam.Reshuffle()
    stage = plan_stages(pipeline)[0]
    packed = spark_stage.pack(stage.consumers, stage.calls)
    records = spark_stage.run_partition(packed, partition, elements, lambda _: None)
    return [address for _, (address, _) in records]


def test_a_reshuffle_places_an_element_by_its_value_alone():
    word = "".join(["sh", "ared"])
    first = addresses([{"a": word, "b": word}, (1, 2.5), "text"])
    again = addresses(["text", (1, 2.5), {"b": "shared", "a": word}], partition=3)
    assert first == again[::-1]
    assert len(set(first)) == 3


def test_a_reshuffle_keeps_together_what_has_no_fixed_bytes():
    assert len(set(addresses([object(), object()]))) == 1


def test_the_primitives_give_every_element_once_though_a_task_fails(spark, tmp_path):
    def sort_out(number):
        beam.metrics.Metrics.counter("test", "seen").inc()
        if number == 17 and not (tmp_path / "failed").exists():
            (tmp_path / "failed").touch()
            raise OSError("once")
        yield beam.pvalue.TaggedOutput("odd", number) if number % 2 else number
        yield beam.pvalue.TaggedOutput("unused", number)

    def save(key, values):
        (tmp_path / f"{key[0]}.json").write_text(json.dumps(sorted(values)))

    pipeline = beam.Pipeline(SparkRddRunner())
    numbers = pipeline | beam.Create(range(20)) | beam.Reshuffle()
    found = numbers | beam.FlatMap(sort_out).with_outputs("odd", "unused", main="even")
    nothing = pipeline | "Nothing" >> beam.Create([]) | "Group nothing" >> beam.GroupByKey()
    impulse = pipeline | beam.Impulse() | beam.Map(lambda _: 100)
    shuffled = found.odd | "Again" >> beam.Reshuffle()
    (
        [found.even, found.even, shuffled, impulse, nothing]
        | beam.Flatten()
        | beam.Map(lambda number, base: ((number % base, "key"), number), base=2)
        | beam.GroupByKey()
        | beam.MapTuple(save)
    )
    result = pipeline.run()

    assert (tmp_path / "failed").exists()
    assert json.loads((tmp_path / "0.json").read_text()) == [*sorted([*range(0, 20, 2)] * 2), 100]
    assert json.loads((tmp_path / "1.json").read_text()) == [*range(1, 20, 2)]
    (seen,) = result.metrics().query(MetricsFilter().with_name("seen"))["counters"]
    assert seen.committed == 20


def test_a_failure_in_an_executor_keeps_its_own_words(spark):
    def fail(_):
        raise TreepressError("The parser is away: start it.")

    pipeline = beam.Pipeline(SparkRddRunner())
    pipeline | beam.Impulse() | beam.Map(fail)
    with pytest.raises(TreepressError, match=r"\AThe parser is away: start it\.\Z"):
        pipeline.run()


def test_without_pyspark_the_extra_is_named():
    script = (
        "import sys; sys.modules['pyspark'] = None\n"
        "from treepress.runners.spark_context import spark_context\n"
        "spark_context(None).__enter__()"
    )
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "install treepress's `spark` extra" in failed.stderr
