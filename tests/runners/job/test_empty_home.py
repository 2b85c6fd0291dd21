"""No job leaves anything in its user's home, or tells a library's makers that it has run."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from jobs import COMMAND, story, write_files
from prerequisites import require_java
from sites import feed, item, page, serving

FUNCTIONS = (
    "import treepress as t; text = 'The council, which met on Monday, approved the homes.';"
    "t.compress([text]); t.simplify([text]); t.summarize([text], query='homes')"
)
SETTINGS = ("HF_", "XDG_", "ORT_", "DO_NOT_TRACK", "DISABLE_TELEMETRY", "CI")
SUMMARIZE = [*COMMAND, "summarize", "in", "-o", "out"]


@pytest.mark.parametrize(
    "command",
    [
        [*SUMMARIZE, "--cluster", "--query", "homes", "--workers", "2"],
        [*SUMMARIZE, "--runner", "spark", "--workers", "1"],
        [sys.executable, "-c", FUNCTIONS],
    ],
    ids=["local", "spark", "functions"],
)
def test_an_empty_home_stays_empty(command, tmp_path):
    if "spark" in command:
        pytest.importorskip("pyspark")
        require_java()
    home = tmp_path / "home"
    home.mkdir()
    write_files(tmp_path / "in", {"a.html": page("Homes", story(1)), "b.xml": feed(item(story(2)))})
    environment = {k: value for k, value in os.environ.items() if not k.startswith(SETTINGS)}
    # In place of the hub, a server that has nothing. Java does not look at HOME.
    with serving({}) as hub:
        environment |= {"HOME": str(home), "HF_ENDPOINT": f"http://{hub.host}"}
        environment["JAVA_TOOL_OPTIONS"] = f"-Duser.home={home}"
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert list(home.rglob("*")) == []
    assert hub.requests or "spark" in command
    for path, headers in hub.requests:
        assert Path(path).name == "config.json"
        assert "torch/" not in headers["User-Agent"] and "agent/" not in headers["User-Agent"]
