"""How many cores this process may keep busy."""

import math
import os
from contextlib import suppress
from pathlib import Path

# The files that hold a container's quota and its period, in cgroup version 2 and in version 1.
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """Unlike `os.cpu_count`, this heeds affinity and a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [cores or 1]
    for names in _QUOTA_FILES:
        # No limit is written "max" or -1.
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((cgroup / n).read_text() for n in names).split())
            if quota > 0:
                limits.append(math.ceil(quota / period))
    return min(limits)
