"""Adds an encoder to a trained model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from treepress.models.compression.model import Adapter, Model
from treepress.models.compression.neural.encoder import load_encoder
from treepress.models.compression.neural.fitting import fit_adapter
from treepress.models.compression.neural.windows import load_base
from treepress.models.compression.pairs import Example
from treepress.models.compression.scorers import make_scorer, to_units
from treepress.models.compression.training import MOST_HELD_OUT, find_bonuses, shuffled
from treepress.models.english.reading import read_sentence


def with_adapter(model: Model, corpora: Mapping[str, Sequence[Example]], base: str) -> Model:
    """`model` with an adapter trained on the corpora that it was. Some sentences are left out of
    that, to find on them the bonus that gives people's length."""
    ordered = {name: shuffled(examples) for name, examples in sorted(corpora.items())}
    held = {name: min(len(examples) // 8, MOST_HELD_OUT) for name, examples in ordered.items()}
    encoder = load_base(base)
    arrays = fit_adapter(encoder, {name: rest[held[name] :] for name, rest in ordered.items()})
    adapter = Adapter(Path(base).name if Path(base).is_dir() else base, encoder.digest, arrays)
    styles = {}
    for column, (name, examples) in enumerate(ordered.items()):
        style = model.styles[name]
        scorer = make_scorer(model.compressor, model.lexical, style)
        parses = [example.parse for example in examples[: held[name]]]
        outlines = [read_sentence(parse) for parse in parses]
        odds = load_encoder(adapter, base).log_odds(outlines)
        objectives = [
            scorer(outline).boosted(to_units(rows[:, column]))
            for outline, rows in zip(outlines, odds, strict=True)
        ]
        bonuses = find_bonuses(parses, objectives, name, style.rate, scores=2)
        styles[name] = replace(style, neural_bonuses=bonuses)
    return replace(model, styles=styles, adapter=adapter)
