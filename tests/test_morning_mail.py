"""examples/digest/morning.sh, with real jobs, msmtp as its `sendmail`, and an SMTP server."""

import datetime
import email
import email.policy
import json
import os
import re
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from jobs import COMMAND
from prerequisites import require

SCRIPT = Path(__file__).parents[1] / "examples" / "digest" / "morning.sh"
LONG_LINK = "https://post.example/pier?trail=" + "a1-" * 500
PIER = "A storm destroyed the pier and Zoë's café in Kelmouth on Sunday night."
STRIKE = "Train drivers in Orlenne went on strike over their pay on Monday."
COMET = "Two pupils at Sorrel School discovered a comet with a borrowed telescope."


class Desk:
    """A folder of news, and the server to which the script sends its mail."""

    def __init__(self, folder, port):
        self.folder, self.received, self.refusing = folder, [], False
        (folder / "pages").mkdir()
        # With DIE set, the script is killed as soon as its job has ended.
        (folder / "treepress").write_text(
            f'#!/bin/sh\n{shlex.join(COMMAND)} "$@" || exit\n'
            'if [ "${DIE-}" = "$1" ]; then kill -9 $PPID; fi\n'
        )
        (folder / "treepress").chmod(0o755)
        own_headers = " ".join(f"--set-{name}-header=off" for name in ("from", "date", "msgid"))
        self.environment = {
            **os.environ,
            "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
            "SENDMAIL": f"msmtp --host=127.0.0.1 --port={port} -t -f a@example.org {own_headers}",
        }

    async def handle_DATA(self, server, session, envelope):
        if self.refusing:
            return "451 Try again later"
        self.received.append(envelope)
        return "250 OK"

    def save(self, name, text, **columns):
        row = {"id": name, "text": text, **columns}
        (self.folder / "pages" / f"{name}.jsonl").write_text(json.dumps(row) + "\n")

    def morning(self, *flags, address="desk@example.org", **variables):
        flags = ["--stock-models", "none", "--workers", "1", *flags]
        return subprocess.run(
            ["sh", SCRIPT, "pages", "out", address, *flags],
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            text=True,
        )

    def mail(self):
        """What has come since the last look, once it has been found valid."""
        envelopes, self.received = self.received, []
        found = []
        for envelope in envelopes:
            assert envelope.rcpt_tos == ["desk@example.org"]
            assert max(map(len, envelope.content.split(b"\r\n"))) <= 998
            mail = email.message_from_bytes(envelope.content, policy=email.policy.strict)
            assert all(mail[name].defects == () for name in ("From", "To", "Date", "Message-ID"))
            age = datetime.datetime.now(datetime.UTC) - mail["Date"].datetime
            assert abs(age) < datetime.timedelta(hours=1)
            found.append(mail)
        return found


@pytest.fixture
def desk(tmp_path):
    require(shutil.which("msmtp"), "install msmtp")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    desk = Desk(tmp_path, port)
    server = Controller(desk, "127.0.0.1", port, ready_timeout=60)
    server.start()
    yield desk
    server.stop()


def test_the_mail_is_valid_and_holds_a_long_link_whole(desk):
    desk.save("pier", PIER, url=LONG_LINK, date="2025-03-04")
    desk.save("strike", STRIKE, date="2025-03-03")
    done = desk.morning(SINCE="2025-03-04", MAILFROM="News <news@example.org>")
    assert done.returncode == 0, done.stderr
    (mail,) = desk.mail()
    assert (mail["From"], mail["Subject"]) == ("News <news@example.org>", "News since 2025-03-04")
    assert {LONG_LINK, "café"} <= set(mail.get_content().split())
    assert "Orlenne" not in mail.get_content()


def test_each_piece_of_news_is_mailed_once_whatever_fails(desk):
    def news():
        bodies = [mail.get_content() for mail in desk.mail()]
        return [[name for name in ("Kelmouth", "Orlenne", "Sorrel") if name in b] for b in bodies]

    desk.save("pier", PIER, date="1999-01-01")
    desk.refusing = True
    assert (desk.morning().returncode > 0, news()) == (True, [])
    desk.refusing = False
    desk.save("strike", STRIKE)
    assert (desk.morning(DIE="summarize").returncode, news()) == (-9, [])
    desk.save("comet", COMET)
    assert (desk.morning("--no-such-flag").returncode, news()) == (2, [["Kelmouth"], ["Orlenne"]])
    assert desk.morning(FORMAT="html").returncode == 0
    (mail,) = desk.mail()
    assert mail.get_content_type() == "text/html"
    assert "Sorrel" in mail.get_content()
    assert not re.search("Kelmouth|Orlenne", mail.get_content())


@pytest.mark.parametrize("address", ["a@example.org\nBcc: b@example.org", "a@example.org, " * 70])
def test_an_address_that_would_spoil_the_mail_is_refused(desk, address):
    done = desk.morning(address=address)
    assert (done.returncode, "must each be one line" in done.stderr, desk.mail()) == (2, True, [])
