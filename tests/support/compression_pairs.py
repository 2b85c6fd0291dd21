"""An invented corpus whose editor drops times and keeps adjectives, or the reverse."""

from itertools import product

from treepress.models.compression.pairs import Example, align

UNSEEN = "The famous baker painted a large cart on Thursday."


def pairs(drops_times):
    things = [
        "fixed a heavy gate",
        "sold a huge boat",
        "cleaned a modern shed",
        "bought a tiny van",
    ]
    for who, what, day in product(["tall farmer", "quiet clerk"], things, ["Monday", "Friday"]):
        text = f"The {who} {what} on {day}."
        verb, _, _, noun = what.split()
        bare = f"The {who.split()[1]} {verb} a {noun} on {day}."
        yield text, f"The {who} {what}." if drops_times else bare


def examples(parse, drops_times):
    return [Example(parse(a), (align(parse(a), b),)) for a, b in pairs(drops_times)]
