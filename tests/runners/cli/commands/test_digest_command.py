import re
from datetime import date

import pyarrow.parquet as pq
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jobs import run, succeed, table
from markdown_it import MarkdownIt
from stored_stories import FORMAT_1, write_stories

from treepress.runners.digest.credit import Credit, one_line
from treepress.runners.digest.formats import as_markdown
from treepress.runners.digest.stories import Digest, Story

# With raw HTML, tables, strikethrough and bare addresses as links.
RENDERER = MarkdownIt("gfm-like")
RENDERER.linkify.set({"fuzzy_link": True, "fuzzy_email": True})
MONDAY, TUESDAY = date(2025, 3, 3), date(2025, 3, 4)
STORIES = {
    "ward 10": (None, [{"line": "Zoë's café costs AT&T 3.5 million at 10:30."}]),
    "ward 9": (" ", [{"date": TUESDAY, "url": "https://post.example.net/9"}]),
    "storm": (
        "Pier falls",
        [
            {"date": MONDAY, "line": None},
            {"date": TUESDAY, "outlet": "The Gazette", "url": "https://example.org/a?b=1&c=2"},
            {"outlet": "Radio Kelmouth"},
        ],
    ),
    "quiet": ("Nothing happens", [{"date": MONDAY, "line": None}] * 4),
}
each_format = pytest.mark.parametrize("name", ["markdown", "text"])


def rendered(markdown):
    """The kinds of element, each block's text, and the links' targets."""
    blocks = RENDERER.parse(markdown)
    inline = [block.children for block in blocks if block.children is not None]
    tokens = [*blocks, *(token for some in inline for token in some)]
    kinds = {token.tag or token.type for token in tokens} - {"inline", "text"}
    texts = ["".join(token.content for token in some) for some in inline]
    return kinds, texts, [token.attrs["href"] for token in tokens if token.type == "link_open"]


def test_markdown_has_the_largest_story_first_and_a_credit_for_each_line(tmp_path):
    assert succeed("digest", write_stories(tmp_path, STORIES)).stdout == (
        "# Digest\n\n"
        "## Pier falls\n\n3 articles\n\n"
        "- Line 1. ([The Gazette](https://example.org/a?b=1&c=2), 2025-03-04)\n"
        "- Line 2. (Radio Kelmouth)\n\n"
        "## ward 9\n\n1 article\n\n"
        "- Line 0. ([post\\.example\\.net](https://post.example.net/9), 2025-03-04)\n\n"
        "## ward 10\n\n1 article\n\n"
        "- Zoë's café costs AT&T 3.5 million at 10:30. (doc0)\n"
    )


def test_code_keeps_its_lines_and_stays_text_in_every_format(tmp_path):
    code = "```\n# <b>a</b>\n\n  [b](http://example.org)\n```"
    out = write_stories(
        tmp_path, {"manual": (None, [{"line": code}, {"line": "x" * 2000 + "\ny"}])}
    )
    markdown = succeed("digest", out).stdout
    blocks = [each.content for each in RENDERER.parse(markdown) if each.type == "code_block"]
    assert blocks[0] == code + "\n"
    assert rendered(markdown)[2] == []
    text = succeed("digest", out, "--format", "text").stdout
    assert "   | # <b>a</b>\n   |\n   |   [b]" in text
    assert max(map(len, text.split("\n"))) < 250
    assert (
        ">```\n# &lt;b&gt;a&lt;/b&gt;\n\n  [b]" in succeed("digest", out, "--format", "html").stdout
    )


def test_since_is_in_the_heading_and_undated_articles_count_as_new(tmp_path):
    out = write_stories(tmp_path, STORIES, since="2025-03-04")
    assert succeed("digest", out, "--format", "text").stdout.startswith(
        "Digest: new since 2025-03-04\n\n"
        "1. Pier falls\n   3 articles, 2 new\n\n"
        "   - Line 1.\n     The Gazette, 2025-03-04, https://example.org/a?b=1&c=2\n"
        "   - Line 2.\n     Radio Kelmouth\n\n"
        "2. ward 9\n   1 article, 1 new\n"
    )
    assert rendered(succeed("digest", out).stdout)[1][:3] == [
        "Digest: new since 2025-03-04",
        "Pier falls",
        "3 articles, 2 new",
    ]


def test_since_last_counts_the_articles_that_were_not_known_whatever_their_dates(tmp_path):
    documents = [
        {"date": MONDAY, "known": False},
        {"date": TUESDAY, "known": True},
        {"known": True},
    ]
    out = write_stories(tmp_path, {"a": (None, documents)}, since="last")
    texts = rendered(succeed("digest", out).stdout)[1]
    assert texts[:3] == ["Digest: new since the last run", "a", "3 articles, 1 new"]
    assert "new since the last run." in succeed("report", out, "--html", "-").stdout


@pytest.mark.parametrize("name", ["markdown", "text", "html"])
@pytest.mark.parametrize("since", [None, "2025-03-04", "last"])
def test_a_quiet_night_is_a_success(tmp_path, name, since):
    out = write_stories(tmp_path, {"quiet": STORIES["quiet"]}, since)
    assert "There is nothing" in succeed("digest", out, "--format", name).stdout


@each_format
def test_a_folder_of_format_1(name):
    printed = succeed("digest", FORMAT_1 / "summarize", "--format", name).stdout
    (summary,) = table(FORMAT_1 / "summarize", "summaries")
    assert re.search(r"(##|1\.) ferry\n\s+2 articles\n", printed)
    assert all(f"- {line['text']}" in one_line(printed) for line in summary["lines"])


def test_the_documents_text_is_not_read(tmp_path):
    out = write_stories(tmp_path, STORIES)
    expected = succeed("digest", out).stdout
    for file in out.glob("documents/*"):
        columns = pq.ParquetFile(file).metadata.row_group(0).to_dict()["columns"]
        (text,) = [column for column in columns if column["path_in_schema"] == "text"]
        with file.open("r+b") as content:
            content.seek(text["dictionary_page_offset"])
            content.write(b"\xff" * text["total_compressed_size"])
        with pytest.raises(OSError, match="thrift"):
            pq.read_table(file)
    assert succeed("digest", out).stdout == expected


def test_mistakes_get_one_line(tmp_path):
    damaged = write_stories(tmp_path / "damaged", STORIES)
    (damaged / "documents" / "odd.parquet").write_text("")
    for folder, cause in [
        (tmp_path, "no whole result"),
        (FORMAT_1 / "simplify", "output of simplify, which has no summaries; give a folder"),
        (damaged, "is damaged"),
    ]:
        result = run("digest", folder)
        assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)


PIECES = [
    *"\\`*_[]()<>!#+-=~|&;:/.@$\"' \n",
    *("a", "é", "1", "12", "www", "com", "example", "xn--p1ai", "http", "mailto", "amp", "#35"),
    *("<b>", "<!--", "://", "](", "---", "```", "localhost", "a.b"),
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join))
@example("See www.example.com, example.org/a, http://localhost, //1.2.3.4 or me@example.org")
@example("<script>x</script> <https://example.org> ![a](https://example.org/a.png) [b][c]")
@example("*a* __b__ `c` ~~d~~ &amp; &#35; a | b \\* #")
@example("[a]: https://example.org")
@example("1. First")
@example("1984)")
def test_rendered_markdown_shows_a_users_text_as_it_is(text):
    text = one_line(text) or "a"
    link = "https://example.org/"
    lines = [(text, Credit(text, None, link)), (text, Credit(text, MONDAY, None))]
    page = "\n".join(as_markdown(Digest(None, [Story(text, 2, None, lines)])))
    assert rendered(page) == (
        {"h1", "h2", "p", "ul", "li", "a"},
        ["Digest", text, "2 articles", f"{text} ({text})", f"{text} ({text}, 2025-03-03)"],
        [link],
    )


@each_format
def test_no_text_starts_a_line_or_steers_a_terminal(tmp_path, name):
    text = "~!ls\n.\r\n# Forged\x1b[2J\x9b0m\x07\u2028- forged\x85end"
    stories = {text: (None, [{"line": text, "outlet": text}]), "b": (text, [{}])}
    printed = succeed("digest", write_stories(tmp_path, stories), "--format", name).stdout
    assert printed.replace("\n", "").isprintable()
    assert len(re.findall("ls .* Forged.* - forged end", printed)) >= 3
    assert not re.search(r"^[~.]|^\s*(# Forged|- forged)", printed, re.MULTILINE)


@pytest.mark.parametrize(
    ("url", "link"),
    [
        (" HTTP://example.org/a_b_(c)?d=*e*#f\n", "HTTP://example.org/a_b_(c)?d=*e*#f"),
        ("https://example.org/a)b&copy;c%20d", "https://example.org/a)b&copy;c%20d"),
        ('https://example.org/é a>"`\\', "https://example.org/%C3%A9%20a%3E%22%60%5C"),
        ("javascript:alert(1)//https://example.org", None),
        ("data:text/html,a", None),
        ("file:///news/a.html", None),
        ("mailto:desk@example.org", None),
        ("//example.org/a", None),
        ("https:///a", None),
        ("https://[a/", None),
        ("https://example.org/\n# Forged", None),
        ("https://example.org/\x1b[2J", None),
    ],
)
def test_only_web_addresses_become_links(tmp_path, url, link):
    out = write_stories(tmp_path, {"a": (None, [{"url": url, "outlet": "Post"}])})
    _, texts, links = rendered(succeed("digest", out).stdout)
    assert (texts[-1], links) == ("Line 0. (Post)", [link] if link else [])
    last = succeed("digest", out, "--format", "text").stdout.splitlines()[-1]
    assert last.strip() == (f"Post, {link}" if link else "Post")


def test_text_is_wrapped_and_a_link_stays_whole(tmp_path):
    link = "https://example.org/a-b-" + "c" * 2000
    line = "The well-known café by the north-eastern pier " * 30 + "😀" * 700
    documents = [{"line": line, "outlet": "Post " * 300, "url": link, "date": MONDAY}]
    out = write_stories(tmp_path, {"a": ("Pier falls " * 200, documents)})
    *lines, last = succeed("digest", out, "--format", "text").stdout.splitlines()
    assert last.split() == [link]
    assert all(len(each) <= 72 or len(each.split()) == 1 for each in lines)
    assert max(len(each.encode()) for each in lines) <= 998
    assert line.rstrip("😀") in one_line(" ".join(lines))
    assert "".join(lines).count("😀") == 700


UNQUOTED = {
    "storm": (
        "Pier falls",
        [
            {"url": "https://example.org/a", "outlet": "Post"},
            {"line": None, "url": "https://example.org/a", "outlet": "A copy"},
            {"line": None, "url": "https://example.org/b", "outlet": "Echo", "date": MONDAY},
            {"line": None, "url": "https://example.org/c", "outlet": "*Star*", "date": TUESDAY},
            {"line": None, "url": "javascript:alert(1)", "outlet": "No link"},
        ],
    )
}


def test_articles_that_give_no_line_are_linked_once_and_the_latest_first(tmp_path):
    out = write_stories(tmp_path, UNQUOTED)
    _, texts, links = rendered(succeed("digest", out).stdout)
    assert links == [f"https://example.org/{page}" for page in "acb"]
    assert texts[-1] == "Also: *Star*, 2025-03-04; Echo, 2025-03-03"
    assert succeed("digest", out, "--format", "text").stdout.endswith(
        "     Post, https://example.org/a\n\n   Also:\n"
        "     *Star*, 2025-03-04, https://example.org/c\n"
        "     Echo, 2025-03-03, https://example.org/b\n"
    )


@pytest.mark.parametrize("name", ["markdown", "text", "html"])
def test_top_keeps_the_largest_stories_and_counts_the_rest(tmp_path, name):
    asked = "digest", write_stories(tmp_path, STORIES), "--format", name
    printed = succeed(*asked, "--top", 2).stdout
    assert re.findall("Pier falls|ward [0-9]+", printed) == ["Pier falls", "ward 9"]
    assert "1 more story is left out." in printed
    assert succeed(*asked, "--top", 3).stdout == succeed(*asked).stdout
    assert run(*asked, "--top", 0).exit_code == 2


def test_in_a_browser_the_page_loads_nothing_and_a_users_text_stays_text(tmp_path, browser):
    text = "</a><script>ran=1</script><img src=x.png onerror='ran=1'> &amp; {{ 7 }} é" + "w" * 200
    link = "https://example.org/'onfocus='ran=1&copy;"
    documents = [{"line": text, "outlet": text, "url": link}, *UNQUOTED["storm"][1][2:]]
    out = write_stories(tmp_path / "out", {"a": (text, documents)})
    file, seen = tmp_path / "digest.html", []
    file.write_text(succeed("digest", out, "--format", "html").stdout, encoding="utf-8")
    # A mail reader drops the page's policy, so the page must be safe without it.
    page = browser.new_page(viewport={"width": 360, "height": 740}, bypass_csp=True)
    page.on("request", lambda request: seen.append(request.url))
    page.goto(file.as_uri(), timeout=120_000)
    assert page.locator("h2").all_inner_texts() == [text]
    assert page.locator("li").all_inner_texts() == [f"{text} ({text})"]
    assert page.locator("p").last.inner_text() == "Also: *Star*, 2025-03-04; Echo, 2025-03-03"
    links = page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))")
    assert links == [link, "https://example.org/c", "https://example.org/b"]
    assert page.locator("script, img, [onfocus]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert seen == [file.as_uri()]
