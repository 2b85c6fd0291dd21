"""A stand-in for CoreNLP that crashes, hangs or fails on request, which the real one cannot.

Run as a script, it plays `java`. A text's words say what it does: CRASH, HANG or FAIL.
"""

import json
import os
import re
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def install_as_java(home, monkeypatch):
    """Makes this the `java` under JAVA_HOME. Gives a file that gains a line with each start."""
    java = home / "bin" / "java"
    java.parent.mkdir(parents=True)
    java.write_text(
        f'#!/bin/sh\necho $$ >> "{home}/starts"\nexec "{sys.executable}" "{__file__}"\n'
    )
    java.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(home))
    (home / "starts").touch()
    return home / "starts"


def flat_parse(text):
    words = list(re.finditer(r"\S+", text))
    tokens = [
        {
            "codepointOffsetBegin": word.start(),
            "codepointOffsetEnd": word.end(),
            "pos": "NN",
            "lemma": word[0],
            "ner": "O",
        }
        for word in words
    ]
    edges = [{"dep": "dep", "governor": n, "dependent": n + 1} for n in range(len(words))]
    tree = f"(ROOT (NP {' '.join(['(NN x)'] * len(words))}))"
    return {"sentences": [{"tokens": tokens, "basicDependencies": edges, "parse": tree}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        time.sleep(0.01)
        if "CRASH" in text:
            time.sleep(0.1)
            os._exit(1)
        if "HANG" in text:
            self.server.hung = True
        while self.server.hung:
            time.sleep(1)
        broken = "FAIL" in text or Path(os.environ.get("JAVA_HOME", ""), "broken").exists()
        body = (
            b"java.lang.NullPointerException" if broken else json.dumps(flat_parse(text)).encode()
        )
        self.send_response(500 if broken else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 0), Handler)
    server.hung = False
    print(f"listening at /127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
