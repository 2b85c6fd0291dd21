import subprocess
import sys
from pathlib import Path

NEWS = Path(__file__).parents[2] / "examples" / "news"

PROGRAM = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
import treepress

page = Path(sys.argv[2])
french = "Le port a rouvert mercredi après la tempête."
calls = []
for topic in sorted(Path(sys.argv[1]).iterdir())[:2]:
    texts = [file.read_text("utf-8") for file in sorted(topic.iterdir())[:2]]
    calls += [
        partial(treepress.summarize, texts, words=40),
        partial(treepress.compress, [*texts, french, "Dr. Hale of the U.S. Navy came. He left."]),
        partial(treepress.compress, [page, *texts], compressor="crf", rate=0.6),
        partial(treepress.simplify, [page, topic]),
    ]
together = threading.Barrier(len(calls))

def call(function):
    together.wait()
    return function()

sys.setswitchinterval(1e-4)
with ThreadPoolExecutor(len(calls)) as pool:
    first, warm = (list(pool.map(call, calls)) for _ in range(2))
alone = [function() for function in calls]
assert first == alone
assert warm == alone
assert all(result.text and "fault" not in str(result.rejects) for result in alone)
"""


def test_calls_from_several_threads_agree_with_calls_made_alone(tmp_path):
    """In a new process, so that the threads also race to import and to load."""
    page = tmp_path / "page.html"
    page.write_text("<html><body><p>The pier, which was built in 1894, fell.</p></body></html>")
    command = [sys.executable, "-c", PROGRAM, NEWS, page]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
