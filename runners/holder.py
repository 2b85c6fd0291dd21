"""Names that say which process made a file, so that others can tell when it has died."""

import re
import socket
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

import psutil

_NAME = re.compile(r"(\d+)-(\d+)-\w+-(\d+)-(.*)")


class Holder(NamedTuple):
    """A process. Containers may share a `host` name and yet not see each other's processes."""

    pid: int
    started: int
    namespace: str
    host: str

    @classmethod
    def this(cls) -> "Holder":
        process, link = psutil.Process(), Path("/proc/self/ns/pid")
        namespace = str(link.stat().st_ino) if link.exists() else "0"
        host = re.sub(r"[^\w.-]", "_", socket.gethostname())
        return cls(process.pid, round(process.create_time()), namespace, host)

    @classmethod
    def of(cls, name: str, prefix: str) -> "Holder | None":
        """Who made `name`, if `new_name` did."""
        found = _NAME.fullmatch(name, len(prefix)) if name.startswith(prefix) else None
        return cls(int(found[1]), int(found[2]), found[3], found[4]) if found else None

    def new_name(self, prefix: str) -> str:
        return f"{prefix}{self.pid}-{self.started}-{token_hex(8)}-{self.namespace}-{self.host}"

    def runs(self) -> bool | None:
        """Whether the process is alive, or None if it is another machine's."""
        if self[2:] != self.this()[2:]:
            return None
        try:
            process = psutil.Process(self.pid)
            # Start times shift a little when the clock is set.
            same = abs(process.create_time() - self.started) < 5
            return bool(same and process.status() != psutil.STATUS_ZOMBIE)
        except psutil.NoSuchProcess:
            return False
