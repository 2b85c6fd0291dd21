"""Jobs and pipelines that every runner must carry out alike."""

import json

import apache_beam as beam
from jobs import all_tables, manifest

from treepress.runners.engines.engine import open_engine
from treepress.transforms.step import count

JOBS = {
    "summarize": ["--preselect", "10", "--words", "50"],
    "compress": ["--n-best", "2"],
    "simplify": [],
}


def rows_and_counts(out):
    return all_tables(out), manifest(out)["counts"]


def run_one(options, function):
    """Calls `function` once on a worker, and gives the counters."""
    with open_engine(options, 0, 1) as engine:
        engine.run(lambda pipeline: pipeline | beam.Impulse() | beam.Map(function))
    return engine.counters


def check_the_primitives(options, folder):
    """Every element comes once, and is counted once, though a task fails."""

    def sort_out(number):
        count("seen")
        if number == 17 and not (folder / "failed").exists():
            (folder / "failed").touch()
            raise OSError("once")
        print("A library may print.")
        yield beam.pvalue.TaggedOutput("odd", number) if number % 2 else number
        yield beam.pvalue.TaggedOutput("unused", number)
        # Together these are more than a pipe or a batch holds.
        yield beam.pvalue.TaggedOutput("large", (b"\xff\x00", bytes([number]) * 200_000))

    def save(key, values):
        (folder / f"{key[0]}.json").write_text(json.dumps(sorted(values)))

    def build(pipeline):
        numbers = pipeline | beam.Create(range(20)) | beam.Reshuffle()
        found = numbers | beam.FlatMap(sort_out).with_outputs("odd", "unused", "large", main="even")
        nothing = pipeline | "Nothing" >> beam.Create([]) | "Group nothing" >> beam.GroupByKey()
        impulse = pipeline | beam.Impulse() | beam.Map(lambda _: 100)
        shuffled = found.odd | "Again" >> beam.Reshuffle()
        large = found.large | "Group large" >> beam.GroupByKey()
        size = large | beam.MapTuple(lambda _, values: sum(map(len, set(values))))
        (
            [found.even, found.even, shuffled, impulse, nothing, size]
            | beam.Flatten()
            | beam.Map(lambda number, base: ((number % base, "key"), number), base=2)
            | beam.GroupByKey()
            | beam.MapTuple(save)
        )

    with open_engine(options, 0, 1) as engine:
        engine.run(build)
    assert (folder / "failed").exists()
    evens = [*sorted([*range(0, 20, 2)] * 2), 100, 4_000_000]
    assert json.loads((folder / "0.json").read_text()) == evens
    assert json.loads((folder / "1.json").read_text()) == [*range(1, 20, 2)]
    assert engine.counters == {"seen": 20}
