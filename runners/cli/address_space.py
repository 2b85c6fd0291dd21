"""Lets a job run under `ulimit -v` or `-d`, which count memory that is reserved and never used."""

import os
import sys

_TIGHT_BYTES = 8 * 2**30
# Arrow's own allocator reserves 1 GB at once, glibc 64 MB for each thread, and BLAS a buffer for
# each core. Worker processes inherit these.
_SPARING = {
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_ARENA_MAX": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_M_ARENA_MAX = -8


def spare_address_space() -> None:
    """Under a tight cap, has libraries reserve only what they use. Call it before they load."""
    if sys.platform != "linux":
        return
    import resource

    caps = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    if not any(0 < cap < _TIGHT_BYTES for cap in caps):
        return
    import ctypes

    # glibc read its variable when this process began. musl has no arenas.
    if "MALLOC_ARENA_MAX" not in os.environ and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(_M_ARENA_MAX, 1)
    for name, value in _SPARING.items():
        os.environ.setdefault(name, value)
