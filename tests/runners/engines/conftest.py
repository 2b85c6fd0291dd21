"""One small input, and what each job makes of it."""

import functools
import shutil
from pathlib import Path

import pytest
from jobs import succeed
from small_pipelines import JOBS, rows_and_counts

EXAMPLES = Path(__file__).parents[3] / "examples" / "news"


@pytest.fixture(scope="session")
def documents(tmp_path_factory):
    """Three topics, with a copy of a document, an empty file and a sentence too long to parse."""
    folder = tmp_path_factory.mktemp("documents")
    for topic in sorted(EXAMPLES.iterdir()):
        (folder / topic.name).mkdir()
        for path in sorted(topic.iterdir())[:2]:
            shutil.copy(path, folder / topic.name)
    shutil.copy(path, folder / topic.name / "copy.txt")
    (folder / topic.name / "empty.txt").touch()
    odd = "Zoë 😀, who drives a train, stayed at home. It went " + "on, and " * 250 + "on."
    (folder / topic.name / "odd.txt").write_text(odd, encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def outcome(documents, tmp_path_factory):
    @functools.cache
    def result(job, *flags):
        out = tmp_path_factory.mktemp(job)
        succeed(job, documents, "-o", out, *JOBS[job], *flags)
        return rows_and_counts(out)

    return result


@pytest.fixture(scope="session")
def expected(outcome):
    def one_worker(job):
        tables, counts = outcome(job, "--runner", "DirectRunner", "--workers", "1")
        assert len(tables) >= 4 and all(tables.values()) and counts["parsed"]
        return tables, counts

    return one_worker
