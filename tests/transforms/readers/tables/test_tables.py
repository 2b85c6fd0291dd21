import csv
import datetime
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading_files import only_document, only_reason, read, save

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.files import read_rows, read_text
from treepress.transforms.readers.tables import json_rows

HEADER = ["id", "topic", "title", "date", "text"]
ROWS = [
    ["007", "storm", "Pier falls", "2025-03-03", '"It is gone," the café’s owner said; sadly.'],
    ["1.10", "storm", "No ferries", "2025-03-21", "Ferries stopped.\n\nSchools closed."],
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def jsonl(objects=OBJECTS, between="\n"):
    return "".join(json.dumps(row, ensure_ascii=False) + between for row in objects)


def parquet(table, **settings):
    data = io.BytesIO()
    pq.write_table(table, data, **settings)
    return data.getvalue()


def dated(first, second):
    dates = zip(ROWS, (first, second), strict=True)
    return delimited([HEADER, *([*row[:3], date, row[4]] for row, date in dates)])


VARIANTS = {
    "clean.csv": delimited(),
    "capitals.CSV": delimited([[f" {name.upper()} " for name in HEADER], *ROWS]),
    "semicolons.csv": delimited(delimiter=";"),
    "sep line.csv": "sep=;\r\n" + delimited(delimiter=";"),
    "bars.csv": delimited(delimiter="|", quoting=csv.QUOTE_ALL),
    "title rows.csv": delimited([["Press cuttings, March"], [""] * 5, HEADER, *ROWS]),
    "titled text.csv": delimited([["Text"], HEADER, *ROWS]),
    "columns.json": json.dumps({name: [row[name] for row in OBJECTS] for name in HEADER}),
    "empty rows.csv": delimited([HEADER, [], ROWS[0], [""] * 5, ROWS[1], []]),
    "joined.csv": delimited([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "column order.csv": delimited([["", *row[::-1], ""] for row in (HEADER, *ROWS)]),
    "cr.csv": delimited(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "bom.csv": delimited().encode("utf-8-sig"),
    "windows.csv": delimited().encode("cp1252"),
    "unicode text.tsv": delimited(delimiter="\t").encode("utf-16"),
    "packed.csv.gz": gzip.compress(delimited().encode()),
    "day first.csv": dated("03/03/2025", "21/03/25"),
    "month first.csv": dated("3/3/2025 9:00 PM", "3/21/2025"),
    "spelt dates.csv": dated("Mon, 3 Mar 2025 23:30:00 -0800", "March 21st, 2025"),
    "serial dates.csv": dated("45719", "20250321"),
    "unix dates.csv": dated("1741000000", "1742550000000"),
    "clean.jsonl": jsonl(),
    "crlf.ndjson": "\ufeff" + jsonl(between="\r\n\r\n"),
    "cr.jsonl": jsonl(between="\r"),
    "wide.jsonl": jsonl().encode("utf-16"),
    "windows.jsonl": jsonl().encode("cp1252"),
    "capitals.jsonl": jsonl([{k.title(): v for k, v in row.items()} for row in OBJECTS]),
    "packed.jsonl.gz": gzip.compress(jsonl().encode()),
    "array.jsonl": json.dumps(OBJECTS, indent=2),
    "lines.json": jsonl(),
    "array.json": json.dumps(OBJECTS),
    "wrapped.json": json.dumps({"status": "ok", "response": {"articles": OBJECTS}}),
    "pandas.json": json.dumps({k: dict(enumerate(row[k] for row in OBJECTS)) for k in HEADER}),
    "clean.parquet": parquet(pa.Table.from_pylist(OBJECTS)),
    "packed.parquet.gz": gzip.compress(parquet(pa.Table.from_pylist(OBJECTS))),
    "misnamed.parquet.gz": parquet(pa.Table.from_pylist(OBJECTS), compression="gzip"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_every_way_of_saving_a_table_gives_the_same_documents(tmp_path, name):
    documents, rejects = read(save(tmp_path / name, VARIANTS[name]))
    assert rejects == []
    assert [[d.doc_id, d.topic, d.title, str(d.date), d.text] for d in documents] == ROWS


def test_a_table_with_only_text_is_one_topic_of_numbered_rows(tmp_path):
    documents, _ = read(save(tmp_path / "feed.csv", 'text\nIt shut, at last.\n\n"No," he said.\n'))
    assert [(d.topic, d.doc_id, d.text) for d in documents] == [
        ("feed", "feed.csv#1", "It shut, at last."),
        ("feed", "feed.csv#2", '"No," he said.'),
    ]


def test_columns_can_be_named(tmp_path):
    table = "Ref,Story,Article Body,Ask\n4,storm,It shut.,Who pays?\n"
    names = {"id_column": "ref", "topic_column": "STORY", "query_column": "ask"}
    found = only_document(tmp_path / "a.csv", table, text_column="article_body", **names)
    assert (found.doc_id, found.topic, found.query) == ("4", "storm", "Who pays?")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Cuttings\nid;body\n1;It shut.\n"),
        ("a.jsonl", '{"id": 1, "body": "It shut."}'),
        ("a.parquet", parquet(pa.table({"id": [1], "body": ["It shut."]}))),
    ],
)
def test_a_missing_column_is_named_with_those_that_exist(tmp_path, name, content):
    reason = only_reason(tmp_path / name, content)
    assert "no column 'text' (found: id, body); name the right one with --text-column" in reason
    _, (reject,) = read(tmp_path / name, text_column="body", topic_column="story")
    assert "no column 'story'" in reject.reason


def test_quotes_in_raw_tsv_are_text(tmp_path):
    texts = ['"We will rebuild, the mayor said.', '"No," she said.']
    documents, _ = read(save(tmp_path / "a.tsv", f"id\ttext\n1\t{texts[0]}\n2\t{texts[1]}\n"))
    assert [document.text for document in documents] == texts


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("a.csv", '2,"It never closes.', "line 3: a quote is left open"),
        ("a.csv", "2,It shut, at last.", "line 3: it has 3 cells"),
        ("a.csv", "Total", "line 3: it has only 1 of the header's 2 cells"),
        ("a.csv", "2,", "line 3: the document is empty"),
        ("a.jsonl", '{"text": "It', "line 2: it is not valid JSON"),
        ("a.json", '{"text": "It', "line 2: it is not valid JSON"),
        ("a.jsonl", "[1]", "line 2: it is not an object"),
        ("a.jsonl", '{"text": {"a": 1}}', "line 2: column 'text' holds a dict"),
        ("a.jsonl", '{"text": null}', "line 2: the document is empty"),
        pytest.param("a.jsonl", "[" * 100_000, "line 2: the JSON is nested too deeply", id="deep"),
    ],
)
def test_one_bad_row_costs_only_itself(tmp_path, name, bad, cause):
    lines = ['{"id": 1, "text": "It shut."}', bad, '{"id": 3, "text": "It opened."}']
    if name == "a.csv":
        lines = ["id,text", "1,It shut.", bad, '3,"It opened."']
    documents, (reject,) = read(save(tmp_path / name, "\n".join(lines)))
    assert [document.doc_id for document in documents] == ["1", "3"]
    assert reject.reason.startswith(cause)


def test_an_ambiguous_date_is_settled_by_other_rows_or_the_user_and_never_guessed(tmp_path):
    def dates(other, **settings):
        documents, rejects = read(save(tmp_path / "a.csv", dated("03/04/2025", other)), **settings)
        return str(documents[0].date), [(reject.stage, reject.reason) for reject in rejects]

    assert dates("21/04/2025") == dates("", date_order="dmy") == ("2025-04-03", [])
    assert dates("04/21/2025") == dates("N/A", date_order="mdy") == ("2025-03-04", [])
    date, [(stage, reason)] = dates("")
    assert (date, stage) == ("None", "date")
    assert "line 2: the date '03/04/2025'" in reason
    assert "--date-order" in reason


@pytest.mark.parametrize("value", ["March 2025", "2025", "soon", "31/31/2025"])
def test_a_date_that_names_no_day_is_reported_and_its_document_kept(tmp_path, value):
    documents, (reject,) = read(save(tmp_path / "a.csv", dated(value, "")))
    assert [document.date for document in documents] == [None, None]
    assert value in reject.reason


def test_typed_parquet_cells(tmp_path):
    moment = pa.array([1741000000_000_000_001], pa.timestamp("ns"))
    table = pa.table({"ID": [7.0], "topic": [3], "date": moment, "text": [b"It shut."]})
    found = only_document(tmp_path / "a.parquet", parquet(table))
    assert (found.doc_id, found.topic, found.text) == ("7", "3", "It shut.")
    assert found.date == datetime.date(2025, 3, 3)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>It <b>shut</b> &amp; fell.</p><p>Boats sank.</p>", "It shut & fell.\n\nBoats sank."),
        ("Use <b> or <script> with care.", "Use <b> or <script> with care."),
        (["It shut.", "Boats sank."], "It shut.\n\nBoats sank."),
        ("It shut.\nBoats sank.", "It shut.\n\nBoats sank."),
        ("It\0 shut \ud83d.", "It shut \ufffd."),
    ],
)
def test_text_cells(tmp_path, cell, text):
    assert only_document(tmp_path / "a.jsonl", json.dumps({"text": cell})).text == text


def test_a_csv_cell_may_hold_a_million_characters(tmp_path):
    text = "The pier fell. " * 70_000 + "It shut."
    assert only_document(tmp_path / "a.csv", delimited([["text"], [text]])).text == text


@pytest.mark.parametrize("name", ["a.jsonl", "wide.jsonl", "a.parquet", "one group.parquet"])
def test_documents_do_not_depend_on_how_a_file_is_split(tmp_path, monkeypatch, name):
    monkeypatch.setattr(json_rows, "NUMBERED_BYTES", 1000)
    objects = [{"text": f"The café lost {'many, ' * (n % 7)}{n} cups."} for n in range(120)]
    content = {
        "a.jsonl": jsonl(objects, "\n\n"),
        "wide.jsonl": jsonl(objects).encode("utf-16"),
        "a.parquet": parquet(pa.Table.from_pylist(objects), row_group_size=17),
        "one group.parquet": parquet(pa.Table.from_pylist(objects)),
    }[name]
    whole = read(save(tmp_path / name, content))
    assert [document.text for document in whole[0]] == [row["text"] for row in objects]
    for part_bytes in (37, 500, 1000):
        assert read(tmp_path / name, part_bytes=part_bytes) == whole


def test_small_files_for_commands(tmp_path):
    assert read_text(save(tmp_path / "a.txt", "a\tcafé\r\n".encode("utf-16"))) == "a\tcafé\n"
    path = save(tmp_path / "a.csv", "Pairs\nText;Short\n\nIt shut today.;It shut.\n")
    assert list(read_rows(path, ["text"])) == [(1, {"text": "It shut today.", "short": "It shut."})]
    with pytest.raises(UnusableInputError, match=r"a\.csv: there is no column 'summary'"):
        list(read_rows(path, ["text", "summary"]))
    with pytest.raises(UnusableInputError, match="does not exist"):
        read_text(tmp_path / "missing.txt")


@pytest.mark.parametrize(
    ("row", "settings"),
    [
        ({"url": "https://a.example/1", "link": "https://b.example", "outlet": "The Post"}, {}),
        ({"Link": "https://a.example/1", "Outlet": " The Post "}, {}),
        (
            {"href": "https://a.example/1", "source": {"id": None, "name": "The Post"}},
            {"url_column": "href", "outlet_column": "source"},
        ),
    ],
)
def test_a_row_gives_its_address_and_outlet(tmp_path, row, settings):
    row = {"text": "It shut.", **row}
    for name, content in {
        "a.jsonl": jsonl([row]),
        "a.parquet": parquet(pa.Table.from_pylist([row])),
    }.items():
        found = only_document(tmp_path / name, content, **settings)
        assert (found.url, found.outlet) == ("https://a.example/1", "The Post")


@pytest.mark.parametrize(
    "cell",
    [
        "Fish&nbsp;&amp; chips sold out.<br><br>It&#8217;s a first.",
        "Fish &amp; chips sold out.<br/>It&rsquo;s a first.",
        "Fish &amp;amp; chips sold&#160;out.\nIt&#x2019;s a first.",
        'Fish & <a href="/c">chips</a> sold <em>out</em>.\n\nIt’s a first.',
        "<figure><img src=a><figcaption>A shop.</figcaption></figure>"
        "<p>Fish &amp; chips sold out.</p><p>It’s a first.</p>",
        "<!-- wp:paragraph -->\n<p>Fish &amp; chips sold out.</p>\n<!-- /wp:paragraph -->\n\n"
        "<!-- wp:paragraph -->\n<p>It’s a first.</p>\n<!-- /wp:paragraph -->",
        '[caption id="a"]<img> A shop.[/caption]\n\nFish & chips sold out.\n\nIt’s a first.',
        "&lt;p&gt;Fish &amp;amp; chips sold out.&lt;/p&gt;&lt;p&gt;It’s a first.&lt;/p&gt;",
        {"rendered": "<p>Fish &amp; chips sold out.</p>\n<p>It’s a first.</p>", "protected": False},
        '{"rendered": "<p>Fish &amp; chips sold out.</p><p>It’s a first.</p>"}',
    ],
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_html_in_a_cell_is_read_as_a_reader_would_see_it(tmp_path, name, cell):
    row = {"text": cell, "title": {"rendered": "Q&amp;A: <em>chips</em>"}}
    found = only_document(tmp_path / name, json.dumps(row))
    assert (found.title, found.text) == ("Q&A: chips", "Fish & chips sold out.\n\nIt’s a first.")


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (
            "See a.example/?a=1&copy=2 at AT&T; it works.",
            "See a.example/?a=1&copy=2 at AT&T; it works.",
        ),
        ("Ask <jo@a.example> if x<y.<br>She knows.", "Ask <jo@a.example> if x<y.\n\nShe knows."),
    ],
)
def test_what_only_resembles_html_stays(tmp_path, cell, text):
    assert only_document(tmp_path / "a.jsonl", json.dumps({"text": cell})).text == text


def test_entities_do_not_change_the_number_of_lines(tmp_path):
    cell = json.dumps({"text": "Fish &amp;<br>chips&#10;sold.\n\nOK"})
    found = only_document(tmp_path / "a.jsonl", cell, sentence_per_line=True)
    assert found.text == "Fish & chips sold.\n\nOK"


@pytest.mark.parametrize(
    ("value", "date"),
    [
        ("202503140900", "2025-03-14"),
        ("2025031409", "2025-03-14"),
        ("20250314090000123", "2025-03-14"),
        ("19680314T0900Z", "1968-03-14"),
        ("999999999000", "2001-09-09"),
        ("14 Mar 68", "1968-03-14"),
        ("14/3/68", "1968-03-14"),
        ("14-Mar-25", "2025-03-14"),
        ("Mon Mar 3 09:04:05 2025", "2025-03-03"),
        ("14 3 2025", "2025-03-14"),
        ("2025 4 3", "2025-04-03"),
        ("4. 3. 2025", "2025-03-04"),
    ],
)
def test_dates_that_could_be_misread(tmp_path, value, date):
    assert str(only_document(tmp_path / "a.csv", f"date,text\n{value},It shut.").date) == date


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("4 3 2025", "--date-order"),
        ("09:30 4/3/2025", "--date-order"),
        ("140320250900", "names no day"),
        ("2025133109", "names no day"),
    ],
)
def test_a_doubtful_date_is_reported(tmp_path, value, cause):
    (document,), (reject,) = read(save(tmp_path / "a.csv", f"date,text\n{value},It shut."))
    assert (document.date, reject.stage, cause in reject.reason) == (None, "date", True)


@pytest.mark.parametrize(
    "value",
    [
        "Fri Mar 14 2025 23:15:00 GMT+0100 (Central European Standard Time)",
        "2025-03-14T23:00:00+01:00[Europe/Paris]",
        "2025-03-14 23:00:00 +0000 UTC",
        "Friday 14 March 2025 09.00 GMT",
    ],
)
def test_a_date_is_read_however_its_time_is_spelt(tmp_path, value):
    document = only_document(tmp_path / "a.csv", f"date,text\n{value},It shut.\n")
    assert str(document.date) == "2025-03-14"


def test_an_object_that_pandas_wrote_to_csv_stands_for_its_text(tmp_path):
    title = {"rendered": "Pier's end"}
    text = {"protected": False, "rendered": '<p class="a">It\'s shut.</p>\n<p>It fell.</p>\n'}
    table = 'title,text\n"{}","{}"\n'.format(*(repr(o).replace('"', '""') for o in (title, text)))
    document = only_document(tmp_path / "a.csv", table)
    assert (document.title, document.text) == ("Pier's end", "It's shut.\n\nIt fell.")


@pytest.mark.parametrize(
    ("other", "dates"),
    [
        ("05.04.2025", ["2025-04-03", "2025-04-05"]),
        ("25.03.2025", ["2025-04-03", "2025-03-25"]),
        ("03.25.2025", ["2025-03-04", "2025-03-25"]),
        ("03/25/2025", ["2025-04-03", "2025-03-25"]),
    ],
)
def test_a_column_of_dotted_dates_has_one_order(tmp_path, other, dates):
    documents, rejects = read(save(tmp_path / "a.csv", dated("03.04.2025", other)))
    assert ([str(document.date) for document in documents], rejects) == (dates, [])


def test_a_late_date_in_another_order_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr("treepress.transforms.readers.reading._ROWS_FOR_DATE_ORDER", 1)
    _, (reject,) = read(save(tmp_path / "a.csv", dated("03.04.2025", "03.25.2025")))
    assert "'03.25.2025' is in another order" in reject.reason
