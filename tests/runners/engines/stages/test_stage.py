from collections import Counter

import apache_beam as beam

from treepress.runners.engines.stages.plan import plan_stages
from treepress.runners.engines.stages.stage import pack, run_partition


def addresses(elements, partition=0):
    stage, _ = plan_stages(lambda pipeline: pipeline | beam.Impulse() | beam.Reshuffle())
    records = run_partition(pack(stage), partition, elements, Counter())
    return [address for _, (address, _) in records]


def test_a_reshuffle_places_an_element_by_its_value_alone():
    word = "".join(["sh", "ared"])
    first = addresses([{"a": word, "b": word}, (1, 2.5), "text"])
    again = addresses(["text", (1, 2.5), {"b": "shared", "a": word}], partition=3)
    assert first == again[::-1]
    assert len(set(first)) == 3


def test_a_reshuffle_keeps_together_what_has_no_fixed_bytes():
    assert len(set(addresses([object(), object()]))) == 1
