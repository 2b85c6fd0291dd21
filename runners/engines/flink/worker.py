"""A Python process of a task manager's. It runs one task after another for `java/Worker.java`.

Both write frames of a kind, a key and a value, and they take turns, so no pipe fills both ways. A
task's first frame has its partition as the kind. A record on its way out has its shuffle's place.
"""

import json
import os
import pickle
import select
import struct
import threading
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, groupby
from operator import itemgetter
from typing import BinaryIO

from treepress.runners.engines.workers.checks import check_versions, find_a_cache, installed
from treepress.runners.engines.workers.failures import explain, sealing
from treepress.runners.engines.workers.lean_beam import ONE_THREAD, import_lean_beam
from treepress.runners.scratch import clear_dead_scratch, scratch_folder

# Any Python can run this. Its last line of output says why it cannot work, unless that is _READY.
START = """
import sys
sys.path[:] = filter(None, sys.path)
try:
    from treepress.runners.engines.flink.worker import main
except Exception as error:
    print("it has no treepress, or another one (%s); install the driver's there, "
          "or name another Python in TREEPRESS_FLINK_PYTHON" % error)
else:
    main(sys.argv[1])
"""
# These are also in Worker.java.
_READY = b"\ntreepress is ready\n"
_MORE, _DONE, _COUNT, _FAILED = -1, -2, -3, -4
_HEADER = struct.Struct(">iii")


def main(on_driver: str) -> None:
    frames_in, frames_out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A library that prints must not write into the frames.
    os.dup2(2, 1)
    os.environ.update(ONE_THREAD | os.environ)
    try:
        import_lean_beam()
        check_versions(json.loads(on_driver), installed(), "this task manager")
    except Exception as error:
        frames_out.write(explain(error).encode())
        frames_out.close()
        return
    scratch = ExitStack()
    clear_dead_scratch()
    find_a_cache(lambda: scratch.enter_context(scratch_folder()))
    watcher = threading.Thread(target=_end_with, args=(frames_in, scratch))
    watcher.start()
    try:
        frames_out.write(_READY)
        while True:
            frames_out.flush()
            _serve(frames_in, frames_out)
    except (EOFError, BrokenPipeError):
        watcher.join()


def _end_with(frames_in: BinaryIO, scratch: ExitStack) -> None:
    """Ends the process, even in the middle of a task, when the task manager dies or hangs up."""
    hang_up = select.poll()
    hang_up.register(frames_in, select.POLLHUP)
    hang_up.poll()
    scratch.close()
    os._exit(0)


def _serve(frames_in: BinaryIO, frames_out: BinaryIO) -> None:
    from treepress.runners.engines.stages.stage import grouped, run_partition, ungrouped

    def send(kind: int, key: bytes = b"", value: bytes = b"") -> None:
        frames_out.writelines([_HEADER.pack(kind, len(key), len(value)), key, value])

    def records() -> Iterator[tuple[bytes, bytes]]:
        kind = _MORE
        while kind == _MORE:
            send(_MORE)
            frames_out.flush()
            batch = []
            while (frame := _read(frames_in))[0] >= 0:
                batch.append(frame[1:])
            kind = frame[0]
            yield from batch

    partition, source, packed = _read(frames_in)
    counters: Counter[str] = Counter()
    try:
        with sealing():
            groups, values, width = pickle.loads(source)
            # Flink sorts a task's input, so the records of one key come together.
            runs = groupby(records(), itemgetter(0))
            gathered = ((key, map(itemgetter(1), run)) for key, run in runs)
            shuffled = map(grouped, gathered) if groups else map(ungrouped, records())
            elements = chain(shuffled, values[partition::width])
            for shuffle, record in run_partition(packed, partition, elements, counters):
                send(shuffle, *record)
    except Exception:
        send(_FAILED, value=traceback.format_exc().encode(errors="replace"))
        return
    for name, count in counters.items():
        send(_COUNT, name.encode(), str(count).encode())
    send(_DONE)


def _read(frames_in: BinaryIO) -> tuple[int, bytes, bytes]:
    header = frames_in.read(_HEADER.size)
    if len(header) < _HEADER.size:
        raise EOFError
    kind, key_size, value_size = _HEADER.unpack(header)
    return kind, frames_in.read(key_size), frames_in.read(value_size)
