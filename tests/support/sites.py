"""Invented feeds and pages, and a web server for them."""

import datetime
import threading
from contextlib import contextmanager
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape

FIRST_DAY = datetime.datetime(2025, 3, 1, 9, tzinfo=datetime.UTC)


def item(text, guid=None, link=None, day=None, title=None):
    """`day` counts from the first, and may be a fraction."""
    date = day is not None and format_datetime(FIRST_DAY + datetime.timedelta(day))
    fields = {"guid": guid, "link": link, "pubDate": date, "title": title, "description": text}
    inner = "".join(f"<{name}>{escape(value)}</{name}>" for name, value in fields.items() if value)
    return f"<item>{inner}</item>"


def feed(*items):
    return f'<?xml version="1.0"?><rss><channel><title>Post</title>{"".join(items)}</channel></rss>'


def page(title, text, date=None):
    meta = f'<meta property="article:published_time" content="{date}">' if date else ""
    head = f"<head><title>{title}</title>{meta}</head>"
    return f"<!DOCTYPE html><html>{head}<body><h1>{title}</h1><p>{text}</p></body></html>"


# The first two are worded as such pages usually are, and the others are not.
ERROR_PAGES = [
    page("Just a moment...", "Checking your browser before accessing the site."),
    page("Kelmouth Post", "Sorry, we are doing some work on the site. We'll be back shortly!"),
    page("Hold tight", "Our hamsters are changing their wheels. Come back in an hour or two."),
    page("Kelmouth Post", "The system is offline until noon while the database is upgraded."),
]


@contextmanager
def serving(bodies):
    """A server with its `host` and `requests`. `bodies` has the text or status for each path."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((self.path, self.headers))
            body = bodies.get(self.path, 404)
            self.send_response(body if isinstance(body, int) else 200)
            self.end_headers()
            self.wfile.write(b"" if isinstance(body, int) else body.encode())

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.host = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
