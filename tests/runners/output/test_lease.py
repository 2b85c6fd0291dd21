import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from processes import wait_for

from treepress.models.errors import TreepressError
from treepress.runners.output import lease
from treepress.runners.output.commit import transaction
from treepress.runners.output.lease import EXPIRY_SECONDS, Lease
from treepress.transforms.storage import Location


def age(file, seconds):
    os.utime(file, (time.time() - seconds,) * 2)


def test_runs_that_start_together_never_overlap(tmp_path):
    inside, seen = [], []

    def attempt(number):
        try:
            with Lease(Location.of(str(tmp_path))).held():
                inside.append(number)
                time.sleep(0.02)
                seen.append(len(inside))
                inside.remove(number)
        except TreepressError as error:
            assert "another run" in str(error)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(attempt, range(6)))
    assert set(seen) == {1}


def test_a_run_on_another_machine_holds_until_it_falls_silent(tmp_path):
    other = tmp_path / "lease-1-1-abcd-1-far-away"
    other.touch()
    age(other, EXPIRY_SECONDS - 60)
    mine = Lease(Location.of(str(tmp_path)))
    with pytest.raises(TreepressError, match="process 1 on far-away"), mine.held():
        pass
    age(other, EXPIRY_SECONDS + 60)
    with mine.held():
        assert not other.exists()


def test_a_held_lease_is_renewed(tmp_path, monkeypatch):
    monkeypatch.setattr(lease, "RENEW_SECONDS", 0.01)
    with Lease(Location.of(str(tmp_path))).held():
        (file,) = tmp_path.iterdir()
        age(file, 1000)
        wait_for(lambda: file.stat().st_mtime > time.time() - 500)


def test_a_run_that_lost_its_lease_cannot_commit(tmp_path):
    with transaction(Location.of(str(tmp_path))) as stalled:
        next(tmp_path.glob("_treepress/lease-*")).unlink()
        with pytest.raises(TreepressError, match="took over"):
            stalled.commit({}, {})
    assert list(tmp_path.iterdir()) == []
