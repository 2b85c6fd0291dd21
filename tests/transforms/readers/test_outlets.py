"""A story is credited to who published it, and not to a site's edition or section."""

import json

import pytest
from reading_files import only_document

URL = "https://www.norwire.example/article/pier"
TEXT = "A powerful storm closed the harbour on Sunday night and cut power to 12,000 homes."


@pytest.mark.parametrize(
    ("site", "publisher", "outlet"),
    [
        ("U.S.", "Norwire", "Norwire"),
        ("U.K.", "Nordic Wire Service", "Nordic Wire Service"),
        ("Vessland", "Norwire", "Norwire"),
        ("U.S.", None, None),
        ("The Coast Post", "Associated Wires", "The Coast Post"),
    ],
)
def test_a_page(tmp_path, site, publisher, outlet):
    linked = json.dumps({"publisher": {"name": publisher}})
    found = only_document(
        tmp_path / "a.html",
        f'<html><head><title>Pier falls - {site}</title><link rel="canonical" href="{URL}">'
        f'<meta property="og:site_name" content="{site}">'
        f'<script type="application/ld+json">{linked}</script></head><body><p>{TEXT}</p></body>',
    )
    assert (found.outlet, found.title) == (outlet, "Pier falls")


@pytest.mark.parametrize(
    ("title", "link", "outlet"),
    [
        ("U.S.", URL, None),
        ("Norwire: U.S.", URL, "Norwire"),
        ("NWS &gt; U.S. &gt; Politics", URL, "NWS"),
        ("Gardens | The Norwire", URL, "The Norwire"),
        ("World News - Coast Radio", URL, "Coast Radio"),
        ("Gardens - Coast Radio", URL, "Gardens - Coast Radio"),
        ("World News", "https://worldnews.example/pier", "World News"),
        ("News", "https://news.norwire.example/pier", None),
    ],
)
def test_a_feed(tmp_path, title, link, outlet):
    item = f"<item><link>{link}</link><description>{TEXT}</description></item>"
    feed = f"<rss><channel><title>{title}</title>{item}</channel></rss>"
    assert only_document(tmp_path / "a.rss", feed).outlet == outlet


@pytest.mark.parametrize(("dateline", "outlet"), [("OSLO (NWS) -- ", "NWS"), ("OSLO -- ", None)])
def test_newswire(tmp_path, dateline, outlet):
    found = only_document(tmp_path / "a.sgml", f"<DOC><TEXT>{dateline}{TEXT}</TEXT></DOC>")
    assert (found.outlet, found.text) == (outlet, TEXT)
