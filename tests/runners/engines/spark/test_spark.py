"""The Spark runner on small pipelines of its own."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import apache_beam as beam
import pytest
from apache_beam.metrics.metric import MetricsFilter
from apache_beam.transforms import userstate, window

from treepress.models.errors import TreepressError
from treepress.runners.engines.engine import open_engine
from treepress.runners.engines.options import EngineOptions
from treepress.runners.engines.spark import stage as spark_stage
from treepress.runners.engines.spark.executor import installed
from treepress.runners.engines.spark.plan import plan_stages
from treepress.runners.engines.spark.runner import SparkRddRunner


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


def run_one(function):
    pipeline = beam.Pipeline(SparkRddRunner())
    pipeline | beam.Impulse() | beam.Map(function)
    pipeline.run()


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("Spark", "spark-submit"), ("Beam", "the same treepress"), ("treepress", "the same")],
)
def test_an_executor_with_another_version_fails_the_job(spark, monkeypatch, name, remedy):
    from treepress.runners.engines.spark import runner

    other = installed() | {name: "0.1"}
    monkeypatch.setattr(runner, "installed", lambda: other)
    with pytest.raises(TreepressError, match=f"^the driver has {name} 0.1, but an .*{remedy}"):
        run_one(str)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_cap_on_address_space_is_named_before_any_work(spark, monkeypatch):
    # This is how spark.executor.pyspark.memory reaches a worker, and Spark is running already.
    monkeypatch.setitem(spark.environment, "PYSPARK_EXECUTOR_MEMORY_MB", "1024")
    with pytest.raises(TreepressError, match=r"at 1,024 MB.*spark\.executor\.pyspark\.memory"):
        run_one(str)


def test_an_executor_whose_home_cannot_be_written_has_a_cache(spark, monkeypatch, tmp_path):
    def fill_cache(_):
        from platformdirs import user_cache_path

        (tmp_path / "cache").write_text(str(user_cache_path("treepress", ensure_exists=True)))

    # Not even root can write below a file.
    monkeypatch.setitem(spark.environment, "HOME", f"{__file__}/home")
    run_one(fill_cache)
    assert Path((tmp_path / "cache").read_text()).is_dir()


def test_an_option_that_spark_does_not_read_gets_a_warning(capsys):
    with open_engine(EngineOptions(runner="spark", beam_args=("--parallelism=8",)), 0, 1):
        assert "--runner spark does not read --parallelism." in capsys.readouterr().err


def test_without_pyspark_the_extra_is_named():
    script = (
        "import sys; sys.modules['pyspark'] = None\n"
        "from treepress.runners.engines.spark.context import spark_context\n"
        "spark_context(None).__enter__()"
    )
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "install treepress's `spark` extra" in failed.stderr
