"""How lines score against a running story's labels, by the rule that comes with those labels."""

from treepress.models.text.terms import terms

SMALL = set(
    terms(
        "a an the of in on at to by for from with and or that which who was were is are be been "
        "has have had s it its as"
    )
)


class Story:
    """A line states a fact if it has half of a mention in its own article, or 0.7 in another."""

    def __init__(self, labels):
        def stretches(some):
            return [(each["doc"], set(terms(each["text"])) - SMALL) for each in some]

        total = sum(fact["weight"] for fact in labels["facts"])
        self.weights = [fact["weight"] / total for fact in labels["facts"]]
        self.mentions = [stretches(fact["mentions"]) for fact in labels["facts"]]
        self.stale, self.outcome = stretches(labels["stale"]), labels["outcome"]

    def facts(self, line):
        stems = set(terms(line.text))
        return {
            number
            for number, mentions in enumerate(self.mentions)
            for doc, wanted in mentions
            if len(wanted & stems) >= (0.5 if doc == line.doc_id else 0.7) * max(1, len(wanted))
        }

    def is_stale(self, line):
        stems = set(terms(line.text))
        own = (wanted for doc, wanted in self.stale if doc == line.doc_id)
        return any(len(wanted & stems) >= 0.6 * max(1, len(wanted)) for wanted in own)

    def score(self, lines):
        held = set().union(*map(self.facts, lines))
        return {
            "facts": sum(self.weights[each] for each in held),
            "outcome": None if self.outcome is None else self.outcome in held,
            "stale": any(map(self.is_stale, lines)),
            "lines": len(lines),
        }
