"""The summarize job on one topic. Its libraries are imported at the first call."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from os import PathLike, fspath
from typing import TYPE_CHECKING, Literal

from treepress._results import Line, Summary, Texts
from treepress._session import importing, warm_parser
from treepress.models.encoder.stock_models import RANKER, StockModel, choose_stock
from treepress.models.errors import TreepressError
from treepress.transforms.parser.choice import ParserName, choose_parser

if TYPE_CHECKING:
    from treepress._inputs import Inputs
    from treepress.models.records import Article
    from treepress.models.summary import records


def summarize(
    texts: Texts,
    words: int | None = None,
    *,
    rate: float | None = None,
    query: str | Sequence[str] | None = None,
    only_matches: bool = False,
    preselect: int | Literal["all"] | None = None,
    compressor: Literal["tree", "leaves", "crf", "none"] = "tree",
    scorer: Literal["linear", "neural"] = "linear",
    preset: Literal["default", "paper"] = "default",
    model: str | PathLike[str] | None = None,
    stock_models: str | PathLike[str] | None = None,
    parser: ParserName | None = None,
    any_language: bool = False,
) -> Summary:
    """A summary of one text or of several on one topic, in at most `words` words (100 unless
    given) or the share `rate` of theirs. A list of queries is a watchlist."""
    if words is not None and rate is not None:
        raise TreepressError("give words or rate, not both")
    with importing():
        from treepress._inputs import Inputs, read_model
        from treepress.models.records import Article
        from treepress.models.summary.records import Pick
        from treepress.models.summary.settings import SummarySettings
        from treepress.transforms.work.parse import Parse
        from treepress.transforms.work.summarize import Heading, Preselect, Propose, Select

    settings = SummarySettings(
        words=SummarySettings.words if words is None else words,
        rate=rate,
        query=query,
        only_matches=only_matches,
        preselect=preselect,
        compressor=compressor,
        scorer=scorer,
        preset=preset,
        model=read_model(model),
    )
    choose_parser(name=parser)
    inputs = Inputs(texts, any_language=any_language)
    articles = [Article(each.document, each.sentences) for each in inputs.segmented()]
    if not articles:
        raise inputs.failure()
    if settings.queries or any(each.document.query for each in articles):
        with importing():
            settings = replace(
                settings, ranker=_ranker(None if stock_models is None else fspath(stock_models))
            )
    elif only_matches:
        raise TreepressError("only_matches needs a query")
    topic, settings = articles[0].document.topic, settings.for_topic(articles)
    found = [*inputs.run(Preselect(settings), [(topic, articles)])]
    if not (picks := [each for each in found if isinstance(each, Pick)]):
        return Summary((), True, inputs.rejects, (None,) * inputs.count)
    proposed = inputs.run(Propose(settings), inputs.run(Parse(warm_parser(parser)), picks))
    offered = [*(e for e in found if isinstance(e, Heading)), *(e.candidates for e in proposed)]
    (summary,) = inputs.run(Select(settings), [(topic, offered)])
    by_id = {each.document.doc_id: each for each in articles}
    lines = tuple(_line(line, by_id[line.doc_id], inputs) for line in summary.lines)
    by_text: list[list[str]] = [[] for _ in range(inputs.count)]
    places = {doc_id: place for place, doc_id in enumerate(by_id)}
    pairs = zip(summary.lines, lines, strict=True)
    for _, line in sorted(pairs, key=lambda pair: (places[pair[0].doc_id], pair[0].sentence)):
        by_text[line.document].append(line.text)
    joined = tuple("\n".join(each) or None for each in by_text)
    return Summary(lines, summary.optimal, inputs.rejects, joined, summary.shortfall)


@lru_cache(maxsize=4)
def _ranker(where: str | None) -> StockModel | None:
    """Decided once in a process, as a job's driver does."""

    def say(message: str) -> None:
        warnings.warn(message.replace("--stock-models", "stock_models"), stacklevel=5)

    return choose_stock(RANKER, where, say)


def _line(line: "records.Line", article: "Article", inputs: "Inputs") -> Line:
    """The source reaches back to any speaker's name, heading or lead-in that the line has."""
    sentence = article.sentences[line.sentence]
    start = min(sentence.start, line.kept[0].start)
    source = replace(sentence, start=start, text=article.document.text[start : sentence.end])
    return inputs.line(source, line.text, (span.shifted(-start) for span in line.kept))
