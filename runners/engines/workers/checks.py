"""What a cluster's worker must have before it is given a job's work."""

import hashlib
import os
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from treepress.models.errors import TreepressError
from treepress.runners.engines.workers.failures import SAME_INSTALL

_REMEDIES = {"Spark": "use the cluster's own spark-submit"}


@cache
def installed() -> Mapping[str, str]:
    """What must be equal on the driver and on every worker."""
    import apache_beam

    from treepress.runners.output.manifest import code_digest

    digest = hashlib.sha256(code_digest().encode())
    for file in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return {
        "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "Beam": apache_beam.__version__,
        "treepress": digest.hexdigest()[:16],
    }


def check_versions(on_driver: Mapping[str, str], here: Mapping[str, str], worker: str) -> None:
    """Raises at the first that differs. `worker` is what the cluster calls one."""
    for name, version in on_driver.items():
        if here.get(name) != version:
            raise TreepressError(
                f"the driver has {name} {version}, but {worker} has {here.get(name)}; "
                f"{_REMEDIES.get(name, SAME_INSTALL)}"
            )


def find_a_cache(temporary_folder: Callable[[], Path | str]) -> None:
    """YARN sets HOME to /home/, so downloads go to a folder that is cleared after the worker."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  Path.home() raises for a nameless user.
    if not (os.access(home / ".cache", os.R_OK) or os.access(home, os.W_OK)):
        os.environ.setdefault("XDG_CACHE_HOME", str(Path(temporary_folder(), "cache").absolute()))
