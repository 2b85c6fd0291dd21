"""What a user can say about the input."""

from dataclasses import dataclass

from treepress.models.errors import TreepressError

TABLE_FORMATS = ("jsonl", "json", "csv", "tsv", "parquet")
FORMATS = (
    *("text", "markdown", "html", "newswire", "pdf", "docx"),
    *("feed", "eml", "mbox", "subtitles", "warc"),
    *TABLE_FORMATS,
)
DATE_ORDERS = ("dmy", "mdy")


@dataclass(frozen=True)
class ReadOptions:
    """A column left as None has its usual name, and all but `text` may then be absent."""

    text_column: str | None = None
    id_column: str | None = None
    topic_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    query_column: str | None = None
    url_column: str | None = None
    outlet_column: str | None = None
    each: bool = False
    sentence_per_line: bool = False
    encoding: str | None = None
    format: str | None = None
    date_order: str | None = None
    any_language: bool = False

    def __post_init__(self) -> None:
        for name, value, choices in (
            ("format", self.format, FORMATS),
            ("date-order", self.date_order, DATE_ORDERS),
        ):
            if value is not None and value not in choices:
                raise TreepressError(f"{name} is {value!r}; choose one of {', '.join(choices)}")
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise TreepressError(
                    f"encoding is {self.encoding!r}; name one such as utf-8, utf-16 or cp1252"
                ) from None
