"""Temporary folders. A killed job cannot delete its own, so the next job on the machine does."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from treepress.runners.holder import Holder

_PREFIX = "treepress-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder that lasts for a block."""
    folder = Path(tempfile.gettempdir(), Holder.this().new_name(_PREFIX))
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def clear_dead_scratch() -> None:
    """Deletes the folders of jobs that have died."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(psutil.Error, OverflowError):
            if (holder := Holder.of(folder.name, _PREFIX)) and holder.runs() is False:
                shutil.rmtree(folder, ignore_errors=True)
