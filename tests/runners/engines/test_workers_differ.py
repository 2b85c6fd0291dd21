"""What only a worker lacks is no fault of the input."""

import os
import sys

import pytest
from fpdf import FPDF
from jobs import run, story, write_files


def test_a_worker_that_cannot_see_an_input_fails_the_job(tmp_path):
    write_files(tmp_path, {"a.txt": story(1), "b.txt": story(2)})
    # This path leads to the file in this process alone, as does a mount that no executor has.
    with (tmp_path / "a.txt").open() as file, os.fdopen(os.dup2(file.fileno(), 900)):
        inputs = "/dev/fd/900", tmp_path / "b.txt"
        result = run("simplify", *inputs, "-o", tmp_path / "out", "--workers", 2, "--quiet")
    assert result.exit_code == 1
    assert "a worker could not read /dev/fd/900, though this machine can" in result.stderr
    assert not (tmp_path / "out/_manifest.json").exists()


@pytest.mark.parametrize("driver_has_it", [True, False])
def test_a_worker_that_lacks_the_drivers_extra_fails_the_job(tmp_path, monkeypatch, driver_has_it):
    page = FPDF()
    page.add_page()
    page.output(write_files(tmp_path, {"b.txt": story(2)}) / "a.pdf")
    workers = 1
    if driver_has_it:
        block = "import sys; sys.modules['pdfminer'] = None"
        folder = write_files(tmp_path / ".site", {"sitecustomize.py": block})
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        workers = 2
    else:
        for name in ["pdfminer", *(name for name in sys.modules if name.startswith("pdfminer."))]:
            monkeypatch.setitem(sys.modules, name, None)
    result = run("simplify", tmp_path, "--workers", workers, "--quiet")
    assert result.exit_code == int(driver_has_it)
    assert "treepress[documents]" in result.stderr
