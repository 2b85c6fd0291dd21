"""The steps from documents to stories, written once for Beam and for lists in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

from treepress.models.records import Document
from treepress.models.stories import frequencies
from treepress.models.stories.groups import Group
from treepress.models.stories.names import Founder, Member, rename, settle_names
from treepress.models.stories.profiles import Profile, profile_of
from treepress.models.stories.rounds import rounds
from treepress.models.stories.settings import StorySettings

Items = TypeVar("Items")
Step = Callable[..., Iterable[Any]]


class Flow(Protocol[Items]):
    """What a runner does with collections. No step's results depend on the order of its input."""

    def each(self, label: str, items: Items, step: Step) -> Items:
        """All that `step(item)` gives."""

    def gather(self, label: str, pairs: Sequence[Items], step: Step) -> Items:
        """All that `step(key, values)` gives. It may read the values twice."""


def group_into_stories(do: Flow[Items], documents: Items, settings: StorySettings) -> Items:
    """The documents with their story for their topic. No two of a topic may share an id."""
    profiles = do.each("Profile", documents, partial(_profile, settings))
    terms = do.each("DealTerms", profiles, frequencies.terms_by_pile)
    tallies = do.gather("CountTerms", [terms], frequencies.count_pile)
    totals = do.gather("TotalTerms", [tallies], frequencies.total_part)
    piles = do.each("DealProfiles", profiles, frequencies.profile_by_pile)
    groups = do.gather("StartGroups", [piles, totals], partial(frequencies.start_groups, settings))
    stories = []
    for step in rounds(settings.threshold):
        at = f"Round{step.number}"
        entries = do.each(f"{at}Post", groups, step.post)
        proposals = do.gather(f"{at}Propose", [entries], step.propose)
        keyed = do.each(f"{at}Key", groups, _by_key)
        chosen = do.gather(f"{at}Choose", [keyed, proposals], step.choose)
        stories.append(do.each(f"{at}Finish", chosen, _finished))
        groups = do.gather(f"{at}Join", [do.each(f"{at}Meet", chosen, _unfinished)], step.join)
    stories.append(do.each("Finish", groups, _by_words))
    names = do.gather("Name", stories, settle_names)
    return do.gather("Rename", [do.each("KeyById", documents, _by_id), names], rename)


def find_stories(documents: Iterable[Document], settings: StorySettings) -> list[Document]:
    """What a job would make of them, worked out in this process and sorted by story and id."""
    found: list[Document] = group_into_stories(InMemory(), list(documents), settings)
    return sorted(found, key=lambda document: (document.topic, document.doc_id))


class InMemory:
    """A `Flow` of lists."""

    def each(self, label: str, items: list[Any], step: Step) -> list[Any]:
        return [result for item in items for result in step(item)]

    def gather(self, label: str, pairs: Sequence[list[Any]], step: Step) -> list[Any]:
        values = defaultdict(list)
        for some in pairs:
            for key, value in some:
                values[key].append(value)
        return [result for group in values.items() for result in step(*group)]


def _profile(settings: StorySettings, document: Document) -> Iterator[Profile]:
    yield profile_of(settings, document)


def _by_key(group: Group) -> Iterator[tuple[bytes, Group]]:
    yield group.key, group


def _by_id(document: Document) -> Iterator[tuple[str, Document]]:
    yield document.doc_id, document


def _by_words(group: Group) -> Iterator[tuple[str, tuple[Founder, list[Member]]]]:
    yield group.founder.words.casefold(), (group.founder, group.members)


def _finished(choice: tuple[bytes | None, Group]) -> Iterable[Any]:
    return _by_words(choice[1]) if choice[0] is None else ()


def _unfinished(choice: tuple[bytes | None, Group]) -> Iterable[Any]:
    return () if choice[0] is None else [choice]
