import html

import pytest
from reading_files import only_document, only_reason, read, save

RSS = """<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/xsl" href="/feed.xsl"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"
 xmlns:media="http://search.yahoo.com/mrss/">
<channel><title>Kelmouth Post</title><link>https://post.example/</link>
<description>News of the coast.</description>
<image><title>Logo</title><url>https://post.example/logo.png</url></image>
<item><title><![CDATA[Pier &amp; café fall]]></title><link>https://post.example/pier</link>
<guid isPermaLink="false">41</guid><pubDate>Mon, 03 Mar 2025 23:30:00 -0800</pubDate>
<description>The pier fell [&#8230;]</description>
<content:encoded><![CDATA[<p>The pier fell on Sunday.</p><p>It took the café’s roof.</p>
<p>The post <a href="/pier">Pier falls</a> appeared first on <a href="/">Post</a>.</p>]]>
</content:encoded></item>
<item><title>No ferries - Sorrel Star</title><link>/ferries</link>
<pubDate>Tue, 4 Mar 25 09:00:00 GMT</pubDate><source url="https://star.example">Sorrel Star</source>
<description>&lt;img src="a.jpg"&gt;Ferries stopped&nbsp;today.</description>
<media:content url="a.jpg"><media:title>A boat</media:title>
<media:description>A ferry waits at the quay in the rain on Tuesday.</media:description>
</media:content></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Kelmouth Post</title>
<link rel="self" href="https://post.example/atom"/>
<entry><title type="html">Pier &amp;amp; café fall</title><id>tag:post.example,2025:41</id>
<link rel="replies" href="https://post.example/c"/><link href="https://post.example/pier"/>
<published>2025-03-03T23:30:00-08:00</published><updated>2025-06-01T00:00:00Z</updated>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>The pier fell on Sunday.</p>
<p>It took the café’s roof.</p></div></content></entry>
<entry><title>No ferries</title><link href="https://post.example/ferries"/>
<source><title>Sorrel Star</title></source><updated>2025-03-04T09:00:00Z</updated>
<summary>Ferries stopped
today.</summary></entry></feed>"""
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel><title>Kelmouth Post</title></channel>
<item><title>Pier &amp; café fall</title><link>https://post.example/pier</link>
<dc:date>2025-03-03</dc:date><description>The pier fell on Sunday.

It took the café’s roof.</description></item></rdf:RDF>"""
EXPECTED = [
    (
        "Pier & café fall",
        "2025-03-03",
        "https://post.example/pier",
        "Kelmouth Post",
        "The pier fell on Sunday.\n\nIt took the café’s roof.",
    ),
    (
        "No ferries",
        "2025-03-04",
        "https://post.example/ferries",
        "Sorrel Star",
        "Ferries stopped today.",
    ),
]


def fields(documents):
    return [(d.title, str(d.date), d.url, d.outlet, d.text) for d in documents]


def one_item(item, prolog=""):
    return f"{prolog}<rss><channel><title>Post</title><item>{item}</item></channel></rss>"


@pytest.mark.parametrize("name", ["a.rss", "a.xml", "feed", "a.txt", "a.html"])
@pytest.mark.parametrize(
    ("feed", "items"), [(RSS, 2), (ATOM, 2), (RDF, 1)], ids=["rss", "atom", "rdf"]
)
def test_each_item_is_a_document(tmp_path, name, feed, items):
    documents, rejects = read(save(tmp_path / name, feed))
    assert (fields(documents), rejects) == (EXPECTED[:items], [])


def test_an_id_does_not_depend_on_the_place_of_its_item(tmp_path):
    ids = [d.doc_id for feed in (RSS, ATOM) for d in read(save(tmp_path / "a.xml", feed))[0]]
    ferries = "https://post.example/ferries"
    assert ids == ["a.xml#41", ferries, "tag:post.example,2025:41", ferries]


def test_an_item_with_only_a_headline_has_that_for_text(tmp_path):
    assert (
        only_document(tmp_path / "a.rss", one_item("<title>Pier falls</title>")).text
        == "Pier falls"
    )


def test_references_that_xml_forbids_cost_nothing(tmp_path):
    feed = one_item("<description>It&#8217;s&#11;shut &#55357;&#56866; &#x110000;</description>")
    assert only_document(tmp_path / "a.rss", feed).text == "It’s shut 😢 \ufffd"


def test_a_feed_may_declare_its_encoding(tmp_path):
    prolog = '<?xml version="1.0" encoding="iso-8859-2"?>'
    feed = one_item("<description>Wałęsa saw the pier.</description>", prolog)
    assert (
        only_document(tmp_path / "a.rss", feed.encode("iso-8859-2")).text == "Wałęsa saw the pier."
    )


def test_a_feed_that_is_cut_short_says_so_and_keeps_its_whole_items(tmp_path):
    documents, (reject,) = read(save(tmp_path / "a.rss", RSS[: RSS.index("stopped")]))
    assert fields(documents) == EXPECTED[:1]
    assert "cut short" in reject.reason


def test_a_feed_opens_no_other_file_and_expands_no_entity(tmp_path):
    other = save(tmp_path / "other.txt", one_item("<description>Private words.</description>"))
    prolog = f'<!DOCTYPE rss [\n<!ENTITY a SYSTEM "{other.as_uri()}">\n<!ENTITY b "Private">\n]>\n'
    feed = one_item("<description>The pier &a; &b; fell.</description>", prolog)
    assert "Private" not in only_document(tmp_path / "a.xml", feed).text
    assert "not RSS or Atom" in only_reason(tmp_path / "a.rss", str(other))
    assert "no items" in only_reason(tmp_path / "a.rss", "<rss><channel/></rss>")


@pytest.mark.parametrize("form", ["{}", "<![CDATA[{}]]>"])
def test_an_ampersand_that_was_not_escaped_stays_as_it_is(tmp_path, form):
    title, link, text = "AT&T buys", "https://a.example/?a=1&copy=2", "It sold R&D to AT&T."
    fields = {"title": title, "link": link, "description": text}
    item = "".join(f"<{name}>{form.format(value)}</{name}>" for name, value in fields.items())
    found = only_document(tmp_path / "a.rss", f"<rss><channel><item>{item}</item></channel></rss>")
    assert (found.title, found.url, found.text) == (title, link, text)


TOLD = "The pier fell on Sunday."
MARKED_UP = [
    f'<a href="/p"><img src="a.jpg" alt="A pier"/></a>{TOLD}',
    f"<a href=/p target=_blank><img src=a.jpg></a> {TOLD}",
    f'{TOLD}<img src="https://post.example/~r/1?a=1&amp;b=2" height="1" width="1" alt=""/>',
    "The pier <b>fell</b> on&nbsp;Sunday.<br/>",
    f"<p>{TOLD}</p>",
]


@pytest.mark.parametrize("markup", MARKED_UP)
@pytest.mark.parametrize("times", [1, 2, 3])
@pytest.mark.parametrize(
    "field", ["description", 'summary type="html"', 'summary type="text"', "media:description"]
)
def test_no_markup_reaches_an_items_text(tmp_path, field, times, markup):
    for _ in range(times):
        markup = html.escape(markup)
    item = f"<title>Pier falls</title><{field}>{markup}</{field.split()[0]}>"
    atom = f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{item}</entry></feed>'
    assert (
        only_document(tmp_path / "a.xml", atom if "type" in field else one_item(item)).text == TOLD
    )


@pytest.mark.parametrize(
    "body",
    [
        f'<div xmlns="{{}}"><a href="/p"><img src="a.jpg"/></a>{TOLD}</div>',
        '<div xmlns="{}">The pier <abbr>fell</abbr>\non Sunday.</div>',
        f'<h:div xmlns:h="{{}}"><h:p>{TOLD}</h:p></h:div>',
    ],
)
def test_atoms_xhtml_is_read_as_markup(tmp_path, body):
    content = f'<content type="xhtml">{body.format("http://www.w3.org/1999/xhtml")}</content>'
    feed = f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{content}</entry></feed>'
    assert only_document(tmp_path / "a.xml", feed).text == TOLD
