"""The three jobs on strings. Their libraries are imported at the first call."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from treepress._results import Line, Rewrite, Rewrites, Summary
from treepress._session import warm_parser
from treepress.models.compression.settings import CompressionSettings
from treepress.models.errors import TreepressError, UnusableInputError
from treepress.models.records import Document, Sentence, Span
from treepress.transforms.parser.choice import ParserName, choose_parser

if TYPE_CHECKING:
    from treepress.models.syntax.parse import Parse


def summarize(
    texts: str | Iterable[str],
    words: int = 100,
    *,
    query: str | None = None,
    compressor: Literal["tree", "leaves", "crf", "none"] = "tree",
    scorer: Literal["linear", "neural"] = "linear",
    parser: ParserName | None = None,
    any_language: bool = False,
) -> Summary:
    """A summary, of at most `words` words, of one text or of several on one topic."""
    from treepress.models.summary.prose import is_overlong
    from treepress.models.summary.records import Article
    from treepress.models.summary.settings import SummarySettings
    from treepress.models.summary.summarizer import summarize_topic

    settings = SummarySettings(words=words, query=query, compressor=compressor, scorer=scorer)
    batch = _Batch(texts, parser, any_language=any_language)
    articles = [Article(*segmented) for segmented in batch.segmented()]
    if not articles:
        raise batch.failure()
    sources = {(s.doc_id, s.index): s for article in articles for s in article.sentences}
    connection = warm_parser(parser).connect()

    def parse(text: str) -> "Parse":
        try:
            return connection.parse(text)
        except UnusableInputError as error:
            if not is_overlong(text):
                batch.rejects.append(f"the sentence {text[:40]!r}: {error}")
            raise

    summary = summarize_topic(articles, parse, settings)
    used = {(line.doc_id, line.sentence) for line in summary.lines}
    batch.rejects += [
        f"text {doc_id}, sentence {index}: it is too long for a summary; check its punctuation"
        for (doc_id, index), sentence in sources.items()
        if is_overlong(sentence.text) and (doc_id, index) not in used
    ]
    lines = []
    for line in summary.lines:
        source = sources[line.doc_id, line.sentence]
        lines.append(_line(source, line.text, (kept.shifted(-source.start) for kept in line.kept)))
    return Summary(tuple(lines), summary.optimal, tuple(batch.rejects))


def compress(
    texts: str | Iterable[str],
    *,
    rate: float | None = None,
    max_words: int | None = None,
    n_best: int = 1,
    style: Literal["written", "spoken", "headline"] = "written",
    compressor: Literal["tree", "leaves", "crf"] = "tree",
    scorer: Literal["linear", "neural"] = "linear",
    parser: ParserName | None = None,
    sentence_per_line: bool = False,
    any_language: bool = False,
) -> Rewrites:
    """Each sentence of `texts` with fewer words: at most `max_words`, or the share `rate`."""
    from treepress.models.compression.compressor import load_compressor

    settings = CompressionSettings(
        style=style,
        compressor=compressor,
        scorer=scorer,
        n_best=n_best,
        rate=rate,
        max_words=max_words,
    )
    batch = _Batch(texts, parser, sentence_per_line, any_language)
    model = load_compressor(settings)

    def rewrite(sentence: Sentence, parse: "Parse") -> Rewrite:
        best, *others = (
            _line(sentence, found.text, found.kept, found.over_limit)
            for found in model.compress(parse)
        )
        return Rewrite(sentence.text, (best,), tuple(others))

    return batch.rewritten(rewrite)


def simplify(
    texts: str | Iterable[str],
    *,
    split: Literal["all", "modifiers"] = "all",
    parser: ParserName | None = None,
    sentence_per_line: bool = False,
    any_language: bool = False,
) -> Rewrites:
    """Each sentence of `texts` as one or more simpler ones."""
    from treepress.models.clauses import simplifier

    simplifier.check_split(split)

    def rewrite(sentence: Sentence, parse: "Parse") -> Rewrite:
        found = simplifier.simplify(parse, split=split)
        pairs = zip(found.texts, found.kept, strict=True)
        return Rewrite(sentence.text, tuple(_line(sentence, text, kept) for text, kept in pairs))

    return _Batch(texts, parser, sentence_per_line, any_language).rewritten(rewrite)


def _line(source: Sentence, text: str, kept: Iterable[Span], over_limit: bool = False) -> Line:
    return Line(text, source.text, tuple(kept), int(source.doc_id), source.index, over_limit)


class _Batch:
    """A call's texts, each read as a job reads a text file, and what had to be left out."""

    def __init__(
        self,
        texts: str | Iterable[str],
        parser: str | None,
        sentence_per_line: bool = False,
        any_language: bool = False,
    ) -> None:
        from treepress.transforms.readers.options import ReadOptions
        from treepress.transforms.readers.reading import read_string

        # A mapping or a data frame would give its keys. A pandas Series has keys and one dimension.
        keyed = hasattr(texts, "keys") and getattr(texts, "ndim", None) != 1
        if keyed or isinstance(texts, bytes) or not isinstance(texts, Iterable):
            raise TypeError(f"texts is a {type(texts).__name__}; pass a str, or several in a list")
        options = ReadOptions(sentence_per_line=sentence_per_line, any_language=any_language)
        _, self._parser = choose_parser(name=parser)
        self._sentence_per_line = sentence_per_line
        self._documents: list[Document] = []
        self.rejects: list[str] = []
        for number, text in enumerate([texts] if isinstance(texts, str) else texts):
            # None and NaN are how a column says that it has no text.
            if not (isinstance(text, str) or text is None or isinstance(text, float)):
                raise TypeError(f"text {number} is a {type(text).__name__}, not a str")
            try:
                content = text if isinstance(text, str) else ""
                self._documents.append(read_string(content, str(number), options))
            except UnusableInputError as error:
                reason = str(error).replace("--any-language", "any_language=True")
                self.rejects.append(f"text {number}: {reason}")

    def failure(self) -> TreepressError:
        """The error for a call that has nothing to return."""
        return TreepressError("; ".join(self.rejects[:3]) or "there are no texts")

    def segmented(self) -> Iterator[tuple[Document, tuple[Sentence, ...]]]:
        """Each usable document with its sentences."""
        from treepress.models.parser.sentences import find_sentences
        from treepress.transforms.readers.paragraphs import line_spans

        for document in self._documents:
            text, origin = document.text, (document.topic, document.doc_id, document.source)
            try:
                spans = line_spans(text) if self._sentence_per_line else find_sentences(text)
                if not spans:
                    raise UnusableInputError("it holds no sentence")
            except UnusableInputError as error:
                self.rejects.append(f"text {document.doc_id}: {error}")
                continue
            yield (
                document,
                tuple(
                    Sentence(*origin, index, start, end, text[start:end])
                    for index, (start, end) in enumerate(spans)
                ),
            )

    def rewritten(self, rewrite: Callable[[Sentence, "Parse"], Rewrite]) -> Rewrites:
        """`rewrite` of each sentence that the parser takes."""
        from treepress.transforms.parser.batches import parse_each

        sentences = [sentence for _, some in self.segmented() for sentence in some]
        texts = [sentence.text for sentence in sentences]
        parses = parse_each(warm_parser(self._parser), texts, keep_treeless=True) if texts else ()
        done = []
        for sentence, parse in zip(sentences, parses, strict=True):
            try:
                if isinstance(parse, UnusableInputError):
                    raise parse
                done.append(rewrite(sentence, parse))
            except UnusableInputError as error:
                self.rejects.append(f"text {sentence.doc_id}, sentence {sentence.index}: {error}")
        if self.rejects and not done:
            raise self.failure()
        return Rewrites(tuple(done), tuple(self.rejects))
