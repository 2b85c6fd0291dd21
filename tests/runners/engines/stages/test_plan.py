from dataclasses import dataclass

import apache_beam as beam
import pytest
from apache_beam.transforms import userstate, window

from treepress.models.errors import TreepressError
from treepress.runners.engines.stages.plan import plan_stages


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
    with pytest.raises(TreepressError, match=f"cannot run .* needs .*{name}"):
        plan_stages(lambda pipeline: add(pipeline | beam.Create([("key", 1)])))
