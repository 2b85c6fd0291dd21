"""Web pages as sites build them: what is the story, and what the page says of itself."""

import json

import lxml.html
import pytest
from reading_files import kinds, only_document

BODY = [
    "A powerful storm closed the harbour on Sunday night and cut power to 12,000 homes.",
    "Lifeboat crews rescued nine fishermen from a trawler that had lost its engine.",
    "The council said that the pier would stay shut until engineers had inspected it.",
    "Ferries to the islands are expected to run again by the end of the week.",
]
P = [f"<p>{paragraph}</p>" for paragraph in BODY]
STORY = f"<article><h1>Storm closes harbour</h1>{''.join(P)}</article>"
URL = "https://post.example/news/storm"


def page(tmp_path, body=STORY, head=""):
    return only_document(tmp_path / "a.html", f"<html><head>{head}</head><body>{body}</body>")


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def linked(*things):
    return f'<script type="application/ld+json">{json.dumps({"@graph": things})}</script>'


@pytest.mark.parametrize(
    ("head", "url"),
    [
        (f'<link rel="canonical" href="{URL}">' + meta("og:url", URL + "?from=fb"), URL),
        (meta("og:url", URL), URL),
        ('<link rel="canonical" href="/news/storm">' + meta("og:url", "https://post.example"), URL),
        ('<link rel="canonical" href="https://post.example/">' + meta("og:url", URL), URL),
        (linked({"headline": "Storm", "mainEntityOfPage": {"@id": URL}}), URL),
        (f"<!-- saved from url=(0031){URL} -->", URL),
        ('<link rel="canonical" href="javascript:alert(1)">', None),
        ('<base href="https://post.example/">', None),
    ],
)
def test_the_address(tmp_path, head, url):
    assert page(tmp_path, head=head).url == url


@pytest.mark.parametrize(
    ("head", "outlet"),
    [
        (meta("og:site_name", "The Post | News for the coast"), "The Post"),
        (meta("og:site_name", "thepost") + linked({"publisher": {"name": "The Post"}}), "The Post"),
        (linked({"publisher": {"@id": "#us"}}, {"@id": "#us", "name": "P &amp; Q"}), "P & Q"),
        (meta("og:site_name", "@thepost") + meta("og:url", URL), None),
        ('<script type="application/ld+json">{broken</script>', None),
    ],
)
def test_the_outlet(tmp_path, head, outlet):
    assert page(tmp_path, head=head).outlet == outlet


@pytest.mark.parametrize(
    "head",
    [
        "<title>Storm closes harbour | Kelmouth Post</title>",
        meta("og:title", "Storm closes harbour | Weather | The Kelmouth Post"),
        meta("og:title", "Kelmouth Post: Storm closes harbour"),
        meta("og:title", "Storm closes harbour - kelmouthpost.com"),
        "<title>Kelmouth Post – Storm closes harbour</title>",
    ],
)
def test_the_headline_is_without_the_name_of_the_site(tmp_path, head):
    body = f"<div><h1>Kelmouth Post</h1></div><div>{''.join(P)}</div>"
    found = page(tmp_path, body, head + meta("og:site_name", "Kelmouth Post"))
    assert (found.title, found.text) == ("Storm closes harbour", "\n\n".join(BODY))


@pytest.mark.parametrize(
    ("head", "above", "inside", "date"),
    [
        (
            meta("article:modified_time", "2025-06-01T08:00:00Z")
            + meta("article:published_time", "2025-03-03T23:30:00-08:00"),
            "",
            "",
            "2025-03-03",
        ),
        (
            linked({"dateModified": "2025-06-01", "datePublished": "2025-03-03"}),
            "",
            "",
            "2025-03-03",
        ),
        (
            "",
            '<header><time datetime="2025-06-01">Sunday 1 June</time></header>'
            '<aside><time datetime="2024-01-01">Last year</time></aside>',
            '<time datetime="2025-03-03">Monday</time>',
            "2025-03-03",
        ),
        ("", "<footer>Copyright 2019. Site built on 2019-05-06.</footer>", "", "None"),
    ],
)
def test_the_date_is_that_of_publication(tmp_path, head, above, inside, date):
    assert str(page(tmp_path, above + STORY.replace("</h1>", "</h1>" + inside), head).date) == date


FURNITURE = {
    "wp-caption": '<div class="wp-caption"><img src=a><p>A boat sinks.</p></div>',
    "named caption": '<img src=a><p class="imageCaption">Waves break over the pier.</p>',
    "credit span": '<p><img src=a><span class="credit">Lio Marsh for the Post.</span></p>',
    "slanted caption": "<p><img src=a></p><p><em>Waves break over the pier.</em></p>",
    "credit line": "<p>Waves break over the pier. Photo: Lio Marsh</p>",
    "agency credit": "<p>Waves break over the pier on Sunday. (AP Photo/Lio Marsh)</p>",
    "newsletter": '<div class="NewsletterBox"><p>Get the news every morning.</p></div>',
    "call": "<p>Sign up for our morning briefing to get the top stories.</p>",
    "related": '<p><b>Read more:</b> <a href="/x">The pier through the years</a></p>',
    "linked headline": '<p><b><a href="/x">MAYOR DEFENDS HIS SEA WALL</a></b></p>',
    "advert": "<p>Advertisement</p>",
}


@pytest.mark.parametrize("kind", FURNITURE)
def test_what_is_no_part_of_the_story_is_left_out(tmp_path, kind):
    body = STORY.replace(P[1], FURNITURE[kind] + P[1])
    assert page(tmp_path, body).text == "\n\n".join(BODY)
    cell = json.dumps({"text": P[0] + FURNITURE[kind] + P[1]})
    assert only_document(tmp_path / "a.jsonl", cell).text == "\n\n".join(BODY[:2])


@pytest.mark.parametrize(
    "markup",
    [
        "<h2>What happens next</h2>",
        '<header><h2 id="next"><a href="#next">What happens next</a></h2></header>',
        '<div class="latest-update"><p>The road has just been closed.</p></div>',
        '<p class="[&_del]:line-through strike">The crews are on strike.</p>',
        "<p>Like many people on Facebook, she had seen the waves.</p>",
        "<p>Photos by residents showed the pier under water.</p>",
        "<p>Credit unions will lend to those who lost their boats.</p>",
        '<p><a href="/report">The inquiry found that the wall was too low.</a></p>',
        '<p>The <span class="latest-figure">latest count</span> is nine.</p>',
        "<p><img src=a><em>The Sorrel Star</em> ran aground.</p>",
    ],
)
def test_prose_that_resembles_furniture_stays(tmp_path, markup):
    words = lxml.html.fromstring(markup).text_content()
    body = STORY.replace(P[1], markup + P[1]).replace("<article", '<article class="tag-credit"')
    assert page(tmp_path, body).text.split("\n\n") == [BODY[0], words, *BODY[1:]]


TEASER = '<article><h2><a href="/x">Mayor resigns</a></h2><p>He had served for years.</p></article>'
LAYOUTS = {
    "sibling articles": f"<article>{P[0]}{P[1]}</article><article>{P[2]}{P[3]}</article>",
    "a short second article": f"<article>{P[0]}{P[1]}{P[2]}</article><article>{P[3]}</article>",
    "articles with bodies": "".join(
        f'<article><div class="entry-content">{some}</div></article>'
        for some in (P[0] + P[1], P[2] + P[3])
    ),
    "a teaser beside it": f"<main>{STORY}{TEASER}</main>",
    "cut in two by an advert": "<article>"
    + "<div class=ad></div>".join(
        f'<div><div class="article__body">{some}</div></div>' for some in (P[0] + P[1], P[2] + P[3])
    )
    + "</article>",
    "loose first paragraph": f"<div class=content>{BODY[0]}{P[1]}<div>{BODY[2]}</div>{P[3]}</div>",
    "preformatted": "<h1>Storm closes harbour</h1><pre>"
    + "\n\n".join(paragraph.replace(" the ", "\nthe ", 1) for paragraph in BODY)
    + "</pre>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_whole_story_is_found(tmp_path, layout):
    assert page(tmp_path, LAYOUTS[layout]).text == "\n\n".join(BODY)


@pytest.mark.parametrize(
    "between", ['<div class="ad-slot"></div>', "<aside><p>It was a wet year.</p></aside>"]
)
@pytest.mark.parametrize("wrapper", ["{}", "<section><div class=row>{}</div></section>"])
def test_a_story_in_containers_of_one_name_is_whole(tmp_path, wrapper, between):
    parts = [P[0] + P[1], "<h2>What next</h2>" + P[2], P[3]]
    body = between.join(wrapper.format(f'<div class="article-body">{p}</div>') for p in parts)
    found = page(tmp_path, f"<main><h1>Storm</h1>{body}</main>")
    assert found.text.split("\n\n") == [*BODY[:2], "What next", *BODY[2:]]


def test_a_streamed_page_is_put_together(tmp_path):
    body = (
        f'<main>{P[0]}<!--$?--><template id="B:0"></template><p>The rest is loading.</p><!--/$-->'
        f'{P[3]}</main><div hidden id="S:0">{P[1]}<template id="P:1"></template></div>'
        f'<div hidden id="S:1">{P[2]}</div>'
    )
    assert page(tmp_path, body).text == "\n\n".join(BODY)
    assert page(tmp_path, f'<div style="display: none">{STORY}</div>').text == "\n\n".join(BODY)


SHEET = """<style>.c1{font-size:9pt;vertical-align:super}
span.c2, .c3 {text-decoration:line-through}
/* .c4{display:none} */ @media print { .c4{display:none} } .c5{display:none}</style>"""


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('<span style="Vertical-Align: Super">7</span>', "⁷"),
        ('<span class="c1">7</span>', "⁷"),
        ("<sup>n</sup>", "^n"),
        ('<a href="#fn1">1</a>', ""),
        ('<a href="notes.html#1" role="doc-noteref">1</a>', ""),
        (' or <a href="#table">11</a>', " or 11"),
        ('<span style="text-decoration-line:line-through">0</span>', ""),
        ('<span class="c2">0</span><span class="line-through">0</span>', ""),
        ('<span class="c4">0</span><span class="c5">1</span>', "0"),
        ('<span style="position:absolute;left:-10000px">, opens a tab</span>', ""),
        ('<span class="screen-reader-text">, opens a tab</span>', ""),
        ('<span class="tooltip">0<span class="tooltiptext">An estimate</span></span>', "0"),
        ('<span role="tooltip">An estimate</span><span hidden>1</span>', ""),
    ],
)
def test_a_sentence_reads_as_a_browser_shows_it(tmp_path, markup, shown):
    body = STORY.replace(P[1], f"<p>The lake held 10{markup} fish last year.</p>")
    assert (
        page(tmp_path, body, SHEET).text.split("\n\n")[1]
        == f"The lake held 10{shown} fish last year."
    )


@pytest.mark.parametrize(
    ("markup", "blocks"),
    [
        (
            "<div class=highlight><pre>all:\n\t"
            "<span class=comment># Photo: all</span>\n\n\tmake</pre></div>",
            [("code", "all:\n\t# Photo: all\n\n\tmake")],
        ),
        ("<pre><code><div>cd a</div><div>make</div></code></pre>", [("code", "cd a\nmake")]),
        (
            "<figure><table><tr><th>Port<th>Day<th>Boats<tr><td rowspan=2>Sorrel<td>Mon<td>1<br>2"
            "<tr><td>Tue<td>10<sup>3</sup></table></figure>",
            [("table", "| Port | Day | Boats |\n| Sorrel | Mon | 1 2 |\n| Sorrel | Tue | 10³ |")],
        ),
        (
            "<table><tr><td>Kelmouth<td>12<tr><td>Sorrel<td>3</table>",
            [("table", "| Kelmouth | 12 |\n| Sorrel | 3 |")],
        ),
        (
            "<h2>what next</h2><ul><li><p>Boats must stay in port.</p></ul>"
            "<blockquote><p>We were lucky.</p></blockquote>",
            [
                ("heading", "what next"),
                ("item", "Boats must stay in port."),
                ("quote", "We were lucky."),
            ],
        ),
        (
            "<dl><dt>--force<dd>Closes the port.</dl>",
            [("heading", "--force"), ("paragraph", "Closes the port.")],
        ),
    ],
)
def test_markup_gives_each_block_its_kind(tmp_path, markup, blocks):
    cell = json.dumps({"text": P[0] + markup + "".join(P[1:])})
    in_page = page(tmp_path, STORY.replace(P[1], markup + P[1]))
    for found in in_page, only_document(tmp_path / "a.jsonl", cell):
        assert kinds(found)[1:-3] == blocks
