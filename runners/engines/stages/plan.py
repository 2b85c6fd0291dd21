"""Cuts a Beam pipeline into stages: all the steps between one shuffle and the next run as one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners import PipelineRunner
from apache_beam.runners.common import DoFnSignature

from treepress.models.errors import TreepressError

_SUPPORTED = "Impulse, Create, ParDo, GroupByKey, Reshuffle and Flatten"


@dataclass(frozen=True)
class Shuffle:
    """A GroupByKey or, if it does not group, a Reshuffle."""

    label: str
    groups: bool


@dataclass(eq=False)
class Call:
    """A ParDo, and who takes each of its tagged outputs. The main output's tag is None."""

    label: str
    dofn: Any
    args: list[Any]
    kwargs: dict[str, Any]
    consumers: dict[str | None, list["Call | Shuffle"]] = field(default_factory=dict)


@dataclass(frozen=True)
class Stage:
    """Elements from a shuffle or from a list, and the `calls` that they reach, producers first."""

    label: str
    source: Shuffle | list[Any]
    consumers: list[Call | Shuffle]
    calls: list[Call]
    shuffles: list[Shuffle]

    def width(self, partitions: int) -> int:
        """How many of the cluster's `partitions` it has work for."""
        if isinstance(self.source, list):
            return max(1, min(len(self.source), partitions))
        return partitions


def plan_stages(build: Callable[[Any], object], beam_args: Sequence[str] = ()) -> list[Stage]:
    """The stages of the pipeline that `build` fills, each after those that feed it."""
    pipeline = beam.Pipeline(_Planner(), PipelineOptions(list(beam_args)))
    build(pipeline)
    stages: list[Stage] = pipeline.run()
    return stages


class _Planner(PipelineRunner):  # type: ignore[misc]
    """Beam applies its options for type checks only on the way to a runner."""

    def run_pipeline(self, pipeline: beam.Pipeline, options: Any) -> list[Stage]:
        return _stages(pipeline)


def _stages(pipeline: beam.Pipeline) -> list[Stage]:
    nodes = list(_primitives(pipeline.transforms_stack[0]))
    # Walking backwards, all who take a collection are known by the time that its maker is met.
    consumers: defaultdict[int, list[Call | Shuffle]] = defaultdict(list)
    calls: list[Call] = []
    stages: list[Stage] = []
    for node in reversed(nodes):
        transform, label = node.transform, node.full_label
        outputs = {tag: consumers[id(output)] for tag, output in node.outputs.items()}
        main = [consumer for found in outputs.values() for consumer in found]
        takers: list[Call | Shuffle] = []
        if isinstance(transform, beam.Flatten):
            takers = main
        elif isinstance(transform, beam.ParDo):
            calls.insert(0, Call(label, transform.fn, transform.args, transform.kwargs, outputs))
            takers = [calls[0]]
        elif isinstance(transform, beam.GroupByKey | beam.Reshuffle):
            shuffle = Shuffle(label, isinstance(transform, beam.GroupByKey))
            stages.insert(0, _stage(label, shuffle, main, calls))
            takers = [shuffle]
        else:
            values = list(transform.values) if isinstance(transform, beam.Create) else [b""]
            stages.insert(0, _stage(label, values, main, calls))
        for collection in node.inputs:
            consumers[id(collection)] += takers
    return stages


def _stage(
    label: str, source: Shuffle | list[Any], consumers: list[Call | Shuffle], calls: list[Call]
) -> Stage:
    reached = set(consumers)
    for call in calls:
        if call in reached:
            reached.update(*call.consumers.values())
    shuffles = sorted((s for s in reached if isinstance(s, Shuffle)), key=lambda s: s.label)
    return Stage(label, source, consumers, [call for call in calls if call in reached], shuffles)


def _primitives(node: Any) -> Iterator[Any]:
    """The applied transforms under `node` that a cluster runs, in order of application."""
    transform = node.transform
    if isinstance(transform, beam.Create | beam.Reshuffle):
        yield node
    elif node.parts or transform is None:
        for part in node.parts:
            yield from _primitives(part)
    elif lacking := _lacking(node):
        raise TreepressError(
            f"The runners for Spark and Flink cannot run {node.full_label!r}, which needs "
            f"{lacking}: they run only {_SUPPORTED}, in the global window."
        )
    elif any(output.producer is node for output in node.outputs.values()):
        yield node


def _lacking(node: Any) -> str | None:
    transform = node.transform
    if isinstance(transform, beam.WindowInto):
        return "WindowInto"
    if isinstance(transform, beam.ParDo):
        signature = DoFnSignature(transform.fn)
        needs = {
            "side inputs": node.side_inputs,
            "state or timers": signature.is_stateful_dofn(),
            "a splittable DoFn": signature.is_splittable_dofn(),
        }
        return next((name for name, needed in needs.items() if needed), None)
    if isinstance(transform, beam.Impulse | beam.GroupByKey | beam.Flatten):
        return None
    # A composite that hands back its input has no parts either, and nothing to run.
    makes_output = any(output.producer is node for output in node.outputs.values())
    return type(transform).__name__ if makes_output else None
