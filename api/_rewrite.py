"""The jobs that rewrite each sentence. Their libraries are imported at the first call."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from treepress._results import Rewrite, Rewrites, Texts
from treepress._session import importing, warm_parser
from treepress.models.compression.settings import CompressionSettings
from treepress.models.records import Sentence
from treepress.transforms.parser.choice import ParserName, choose_parser

if TYPE_CHECKING:
    from treepress._inputs import Inputs
    from treepress.transforms.records import Compressed, Simplified
    from treepress.transforms.work.base import Work


def compress(
    texts: Texts,
    *,
    rate: float | None = None,
    max_words: int | None = None,
    keep: str | Iterable[str] = (),
    n_best: int = 1,
    style: Literal["written", "spoken", "headline"] = "written",
    compressor: Literal["tree", "leaves", "crf", "hedge"] = "tree",
    scorer: Literal["linear", "neural"] = "linear",
    rules: Literal["default", "grammar", "paper", "none"] = "default",
    model: str | PathLike[str] | None = None,
    parser: ParserName | None = None,
    sentence_per_line: bool = False,
    any_language: bool = False,
) -> Rewrites:
    """Each sentence of `texts` with fewer words: at most `max_words`, or the share `rate`.

    A phrase in `keep` is never cut. For one string a text, as a data frame needs, take the
    result's `by_text`.
    """
    with importing():
        from treepress._inputs import Inputs, read_model
        from treepress.transforms.work.compress import Compress

    settings = CompressionSettings(
        style=style,
        compressor=compressor,
        scorer=scorer,
        rules=rules,
        n_best=n_best,
        rate=rate,
        max_words=max_words,
        keep=tuple(keep) if isinstance(keep, Iterable) and not isinstance(keep, str) else (keep,),
        model=read_model(model),
    )
    inputs = Inputs(texts, sentence_per_line, any_language)

    def rewrite(found: "Compressed") -> Rewrite:
        best, *others = (
            inputs.line(found.sentence, each.text, each.kept, each.over_limit)
            for each in found.compressions
        )
        return Rewrite(found.sentence.text, (best,), tuple(others))

    return _rewritten(inputs, parser, Compress(settings), rewrite)


def simplify(
    texts: Texts,
    *,
    split: Literal["all", "modifiers"] = "all",
    model: str | PathLike[str] | None = None,
    parser: ParserName | None = None,
    sentence_per_line: bool = False,
    any_language: bool = False,
) -> Rewrites:
    """Each sentence of `texts` as one or more simpler ones.

    For one string a text, as a data frame needs, take the result's `by_text`.
    """
    with importing():
        from treepress._inputs import Inputs, read_model
        from treepress.transforms.work.simplify import Simplify

    work = Simplify(read_model(model), split)
    inputs = Inputs(texts, sentence_per_line, any_language)

    def rewrite(found: "Simplified") -> Rewrite:
        pairs = zip(found.simplification.texts, found.simplification.kept, strict=True)
        lines = (inputs.line(found.sentence, text, kept) for text, kept in pairs)
        return Rewrite(found.sentence.text, tuple(lines))

    return _rewritten(inputs, parser, work, rewrite)


def _rewritten(
    inputs: "Inputs", parser: str | None, work: "Work", rewrite: Callable[[Any], Rewrite]
) -> Rewrites:
    with importing():
        from treepress.transforms.work.parse import Parse

    choose_parser(name=parser)
    segmented = list(inputs.segmented())
    sentences = [sentence for each in segmented for sentence in each.sentences]
    # With nothing to parse, CoreNLP need not start.
    parsed = inputs.run(Parse(warm_parser(parser), True), sentences) if sentences else ()
    done = [(found.sentence, rewrite(found)) for found in inputs.run(work, parsed)]
    if not done and inputs.rejects and not inputs.any_missing:
        raise inputs.failure()
    sources = {each.document.doc_id: each.document.text for each in segmented}
    by_input = defaultdict(list)
    for sentence, rewritten in done:
        by_input[rewritten.lines[0].document].append((sentence, rewritten))
    by_text = (_joined(by_input.get(number, []), sources) for number in range(inputs.count))
    rewrites = tuple(rewritten for _, rewritten in done)
    fits_rows = inputs.line_up_with([each.lines[0].document for each in rewrites])
    return Rewrites(rewrites, inputs.rejects, tuple(by_text), fits_rows)


def _joined(some: list[tuple[Sentence, Rewrite]], sources: dict[str, str]) -> str | None:
    """One input's rewrites, with the breaks between its lines, paragraphs and documents."""
    if not some:
        return None
    pieces = [some[0][1].text]
    for (before, _), (sentence, rewritten) in pairwise(some):
        gap = "\n\n"
        if before.doc_id == sentence.doc_id:
            gap = "\n" * sources[sentence.doc_id].count("\n", before.end, sentence.start)
        pieces += [gap or " ", rewritten.text]
    return "".join(pieces)
