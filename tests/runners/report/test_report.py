import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from jobs import run, succeed, table, write_files
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from stored_stories import FORMAT_1, write_stories

from treepress.runners.report import excerpt
from treepress.runners.report.marking import clause_runs, context

SCRIPT = "</script><script>window.ran=1</script><img src=x onerror='window.ran=1'>"
TOPIC = f"storm {SCRIPT}"
LEAD = (
    "The main pier, which was built in 1894, collapsed into the sea during a powerful "
    "storm on Sunday night."
)
DOCUMENTS = [
    (TOPIC, "a", f"Pier falls {SCRIPT}", f"😀 Café 🎉\n\n{LEAD} The sign read {SCRIPT} in red."),
    (TOPIC, "b", "Pier lost", f"{LEAD} The sign read {SCRIPT} in red."),
    (TOPIC, SCRIPT, "Empty", ""),
    ("strike", "c", "Trains stop", "Train drivers in Orlenne went on strike over pay on Monday."),
]
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    rows = [dict(zip(("topic", "id", "title", "text"), row, strict=True)) for row in DOCUMENTS]
    pq.write_table(pa.Table.from_pylist(rows), folder / "feed.parquet")
    flags = {"summarize": ["--words", 15], "compress": ["--n-best", 3, "--rate", 0.8]}
    for job in ("summarize", "compress", "simplify"):
        shared = ["-o", folder / job, "--workers", 1]
        succeed(job, folder / "feed.parquet", *shared, *flags.get(job, []))
    return folder


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the report of a folder, and checks afterwards that it loaded and broke nothing."""
    pages, seen = [], []
    file = tmp_path / "my page.html"

    def visit(out, *flags, **settings):
        succeed("report", out, "--html", file, *flags)
        pages.append(page := browser.new_page(**settings))
        page.on("request", lambda request: seen.append(request.url))
        page.on("console", lambda message: seen.append(message.text))
        page.on("pageerror", lambda error: seen.append(error))
        page.goto(file.as_uri(), timeout=120_000)
        return page

    yield visit
    for page in pages:
        page.close()
    assert set(seen) == {file.as_uri()}


def test_a_click_shows_the_source_with_its_deletions(visit, outputs):
    page = visit(outputs / "summarize")
    summaries = table(outputs / "summarize", "summaries")
    lines = [line["text"] for row in summaries for line in row["lines"]]
    assert page.locator("section summary > span").all_text_contents() == lines
    line = page.locator("section details", has=page.locator("summary", has_text="pier"))
    expect(line.locator("blockquote")).to_be_hidden()
    line.locator("summary").click()
    expect(line.locator(".source")).to_be_visible()
    assert line.locator(".source").text_content() == LEAD
    assert "The sign read" in line.locator("blockquote").inner_text()
    expect(line.locator("del").first).to_have_css("text-decoration-line", "line-through")
    left = line.locator(".source").evaluate(
        "source => [...source.childNodes].map(n => n.nodeType == 3 ? n.data : ' ').join('')"
    )
    shown = line.locator("summary > span").text_content()
    assert [w for word in left.split() if (w := word.strip(",."))] == [
        word.strip(",.") for word in shown.split()
    ]
    assert line.locator(".clauses mark.relative").text_content() == "which was built in 1894"
    expect(line.locator(".clauses mark")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert line.locator(".others li").count() > 0
    expect(page.locator("#rejects")).to_contain_text("the document is empty")
    expect(page.locator("#time")).to_contain_text("select")


@pytest.mark.parametrize("job", ["summarize", "compress", "simplify"])
def test_markup_in_a_document_a_title_or_a_topic_stays_text(visit, outputs, job):
    # With the page's policy off, only the escaping is tested.
    page = visit(outputs / job, bypass_csp=True, viewport=PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate("window.ran") is None
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert TOPIC in page.locator("section").first.inner_text()
    assert any(SCRIPT in text for text in page.locator("blockquote").all_inner_texts())
    assert f"(id {SCRIPT})" in page.locator("#rejects").inner_text()
    if job != "summarize":
        assert page.locator("h2").first.inner_text() == f"Pier falls {SCRIPT}"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_simplifications_are_shown_together_without_javascript(visit, outputs):
    page = visit(outputs / "simplify", java_script_enabled=False)
    texts = next(
        r["texts"] for r in table(outputs / "simplify", "simplifications") if r["sentence"]
    )
    line = page.locator("section details").nth(1)
    assert len(texts) > 1
    assert line.locator("summary > span").all_text_contents() == texts
    line.locator("summary").click()
    assert line.locator(".source").inner_text() == LEAD


def test_the_headlines_and_links_are_the_digests(visit, tmp_path):
    urls = [
        "https://gazette.example.org/pier?a=1&copy;=(2)",
        'http://post.example.net/"onfocus="window.ran=1" autofocus x',
        "javascript:window.ran=1",
        None,
    ]
    articles = [{"url": url, "outlet": f"Post {n} {SCRIPT}"} for n, url in enumerate(urls)]
    stories = {"a-pier": (f"Pier falls {SCRIPT}", articles), "b-strike": (None, [{}])}
    out = write_stories(tmp_path / "out", stories, since="2025-03-04")
    page = visit(out, bypass_csp=True, viewport=PHONE)

    def shown(part):
        links = page.locator(f"{part} a").evaluate_all("all => all.map(a => [a.text, a.href])")
        return page.locator(f"{part} h2").all_inner_texts(), links

    headlines, links = shown("section")
    assert headlines == [f"Pier falls {SCRIPT}", "b-strike"]
    assert (len(links), links[0]) == (2, [f"Post 0 {SCRIPT}", urls[0]])
    expect(page.locator("section a").first).to_be_visible()
    expect(page.locator("#results")).to_contain_text("new since 2025-03-04")
    assert page.evaluate("window.ran") is None
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.locator("#filter").fill("a-pier")
    expect(page.locator("#matches")).to_contain_text("1 of 2")
    page.set_content(MarkdownIt().render(succeed("digest", out).stdout))
    assert shown("body") == (headlines, links)


@pytest.mark.parametrize(("since", "words"), [(None, "to show"), ("2025-03-04", "new")])
def test_a_quiet_night_says_so(visit, tmp_path, since, words):
    page = visit(write_stories(tmp_path / "out", {"old": (None, [{"line": None}])}, since))
    expect(page.locator("#results .warning")).to_have_text(f"There is nothing {words}.")


def test_a_folder_from_before_headlines_and_links(visit):
    page = visit(FORMAT_1 / "summarize")
    assert page.locator("section h2").all_inner_texts() == ["ferry"]
    assert page.locator("section a").count() == 0 < page.locator(".credit").count()


def test_a_thousand_topics_by_keyboard(visit, outputs, tmp_path):
    out = shutil.copytree(outputs / "summarize", tmp_path / "many")
    for file in out.glob("[!_]*/*.parquet"):
        rows = pq.read_table(file)
        own = [row for row in rows.to_pylist() if row["topic"] == TOPIC]
        copies = [
            {**row, "topic": f"tópic {n}.", "title": None} for n in range(1000) for row in own
        ]
        pq.write_table(pa.Table.from_pylist(copies, rows.schema), file)
    page = visit(out, viewport=PHONE)
    assert page.locator("section h2").all_text_contents() == [f"tópic {n}." for n in range(1000)]
    page.get_by_role("link", name="Rejects").press("Enter")
    expect(page.locator("#rejects h2")).to_be_in_viewport()
    page.keyboard.press("/")
    page.keyboard.insert_text("TOPIC 987.")
    expect(page.locator("#matches")).to_contain_text("1 of 1000")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#section-988 blockquote").first).to_be_visible()


def test_a_page_that_leaves_something_out_says_so(outputs, monkeypatch):
    monkeypatch.setattr(excerpt, "MAX_TOPICS", 1)
    page = succeed("report", outputs / "summarize", "--html", "-").stdout
    assert "the first 1 of 2 topics" in page
    assert "Train drivers" not in page
    page = succeed("report", outputs / "summarize", "--html", "-", "--topic", "strike").stdout
    assert "Train drivers" in page
    assert "the first" not in page


def test_the_page_goes_in_the_folder_and_does_not_block_the_next_run(tmp_path):
    news = write_files(tmp_path / "news", {"a.txt": LEAD})
    job = ["compress", news, "-o", tmp_path / "out", "--workers", 1]
    succeed(*job)
    page = tmp_path / "out" / "report.html"
    assert succeed("report", tmp_path / "out").stdout.strip() == str(page)
    assert "collapsed" in page.read_text(encoding="utf-8")
    succeed(*job, "--overwrite")


def test_mistakes_get_one_line(outputs, tmp_path):
    damaged = shutil.copytree(outputs / "compress", tmp_path / "damaged")
    next(damaged.glob("documents/*.parquet")).write_text("")
    for arguments, cause in [
        ([tmp_path], "no whole result"),
        ([outputs / "compress", "--topic", "flood"], "no topic named 'flood'"),
        ([outputs / "compress", "--html", tmp_path], "cannot write"),
        ([damaged], "missing or damaged"),
    ]:
        result = run("report", *arguments)
        assert (result.exit_code, cause in result.stderr) == (1, True), result.stderr


def test_an_inner_clause_keeps_its_own_colour():
    clauses = [{"start": 4, "end": 5, "kind": "nominal"}, {"start": 2, "end": 7, "kind": "verbal"}]
    runs = [("b", ""), ("cd", "verbal"), ("e", "nominal"), ("fg", "verbal"), ("h", "")]
    assert clause_runs("abcdefghi", 1, 8, clauses) == runs


def test_context_is_cut_between_words():
    before, after = context("harbour " * 100, 400, 407)
    assert set(before.split()) == set(after.split()) == {"harbour", "…"}
