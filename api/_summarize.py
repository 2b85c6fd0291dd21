"""The summarize job on one topic. Its libraries are imported at the first call."""

from os import PathLike
from typing import TYPE_CHECKING, Literal

from treepress._results import Summary, Texts
from treepress._session import importing, warm_parser
from treepress.models.errors import UnusableInputError
from treepress.transforms.parser.choice import ParserName, choose_parser

if TYPE_CHECKING:
    from treepress.models.syntax.parse import Parse


def summarize(
    texts: Texts,
    words: int = 100,
    *,
    query: str | None = None,
    preselect: int | Literal["all"] | None = None,
    compressor: Literal["tree", "leaves", "crf", "none"] = "tree",
    scorer: Literal["linear", "neural"] = "linear",
    preset: Literal["default", "paper"] = "default",
    model: str | PathLike[str] | None = None,
    parser: ParserName | None = None,
    any_language: bool = False,
) -> Summary:
    """A summary, of at most `words` words, of one text or of several on one topic."""
    with importing():
        from treepress._inputs import Inputs, read_model
        from treepress.models.summary.prose import is_overlong
        from treepress.models.summary.records import Article
        from treepress.models.summary.settings import SummarySettings
        from treepress.models.summary.summarizer import summarize_topic

    settings = SummarySettings(
        words=words,
        query=query,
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
    sources = {(s.doc_id, s.index): s for article in articles for s in article.sentences}
    connection = warm_parser(parser).connect()
    refused: dict[str, str] = {}

    def parse(text: str) -> "Parse":
        try:
            return connection.parse(text)
        except UnusableInputError as error:
            refused[text] = str(error)
            raise

    summary = summarize_topic(articles, parse, settings)
    used = {(line.doc_id, line.sentence) for line in summary.lines}
    for key, sentence in sources.items():
        if key in used:
            continue
        if is_overlong(sentence.text):
            inputs.reject(sentence, "it is too long for a summary; check its punctuation")
        # A first sentence is parsed without its dateline.
        elif found := next(filter(sentence.text.endswith, refused), None):
            inputs.reject(sentence, refused[found])
    lines = []
    for line in summary.lines:
        source = sources[line.doc_id, line.sentence]
        kept = (span.shifted(-source.start) for span in line.kept)
        lines.append(inputs.line(source, line.text, kept))
    return Summary(tuple(lines), summary.optimal, inputs.rejects)
