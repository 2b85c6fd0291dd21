"""Linux namespaces that stand in for machines: each has its own address, processes and disk.

They need root. All are inside a network namespace of this process's own, so they have no way out
and the host's network is untouched. They end with this process, however it ends.
"""

import ctypes
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

_CLONE_NEWNET = 0x40000000
# Set aside for benchmarks by RFC 2544.
_NETWORK = "198.18.0"
_CODE = [Path(__file__).resolve().parent.parent, *map(Path, (sys.prefix, sys.base_prefix))]

# The host's disk is there for its programs, and read-only. All that is written goes to a new /tmp.
_BOOT = """
set -e
hostname {name}
mount -n -t tmpfs none /dev/shm
mount -n -t tmpfs none /var/tmp
{keep_code}
mkdir -p /var/tmp/home /var/tmp/work
printf %s {hosts} > /var/tmp/hosts
mount -n --rbind /var/tmp /tmp
mount -n --bind /tmp/hosts /etc/hosts
mount -n --bind /dev/null /etc/resolv.conf
for disk in {disks}; do mount -n -o remount,bind,ro "$disk"; done
echo ready
while read -r _; do :; done
"""
_KEEP = "mkdir -p /var{0}; mount -n --bind -o ro {0} /var{0}"


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


class Machine:
    """Its first process waits for its input to close, and all the others die with that one."""

    def __init__(self, name, address, hosts, environment):
        self.name, self.address, self.environment = name, address, dict(environment)
        under_tmp = [folder for folder in _CODE if folder.is_relative_to("/tmp")]
        disks = {"/"} | {_mount_point(folder) for folder in _CODE if folder not in under_tmp}
        boot = _BOOT.format(
            name=name,
            hosts=shlex.quote(hosts),
            keep_code="\n".join(_KEEP.format(shlex.quote(str(folder))) for folder in under_tmp),
            disks=shlex.join(sorted(disks)),
        )
        apart = "unshare --net --uts --ipc --mount --propagation private --pid --mount-proc"
        self._holder = subprocess.Popen(
            [*apart.split(), "--kill-child", "bash", "-c", boot],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        if not self._holder.stdout.readline():
            raise SystemExit(f"cannot make the namespaces of {name}")
        (self._first,) = psutil.Process(self._holder.pid).children()
        self._started = []
        ip(f"link add name {name} type veth peer name eth0 netns {self._first.pid}")
        ip(f"link set dev {name} master switch up")
        for step in ("link set lo up", f"addr add {address}/24 dev eth0", "link set eth0 up"):
            self.start("ip", *step.split()).wait()

    def path(self, path):
        """Where this process finds a file of the machine's."""
        return Path(f"/proc/{self._first.pid}/root{path}")

    def start(self, *command, log=None):
        """Starts a program in /tmp/work, with the machine's environment and nothing else."""
        enter = ["nsenter", f"--target={self._first.pid}", "--all", "--wdns=/tmp/work"]
        with ExitStack() as stack:
            stream = stack.enter_context(Path(log).open("w")) if log else None
            process = subprocess.Popen(
                [*enter, *map(str, command)],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
            )
        self._started.append(process)
        return process

    def processes(self):
        running = (psutil.Process(each.pid) for each in self._started if each.poll() is None)
        return [child for process in running for child in process.children(recursive=True)]

    def set_link(self, up):
        """Pulls its cable out of the switch, or puts it back."""
        ip(f"link set dev {self.name} {'up' if up else 'down'}")

    def stop(self):
        self._holder.stdin.close()
        for process in (*self._started, self._holder):
            process.wait()


def _mount_point(folder):
    return str(next(path for path in (folder, *folder.parents) if path.is_mount()))


@contextmanager
def machines(names, environment):
    """Machines by name, on one switch. From now on this thread reaches only them."""
    if ctypes.CDLL(None, use_errno=True).unshare(_CLONE_NEWNET):
        cause = os.strerror(ctypes.get_errno())
        raise SystemExit(f"cannot make a network namespace ({cause}); run this as root on Linux")
    ip("link add switch type bridge")
    ip(f"addr add {_NETWORK}.1/24 dev switch")
    ip("link set switch up")
    addresses = {name: f"{_NETWORK}.{number}" for number, name in enumerate(names, 2)}
    hosts = "127.0.0.1 localhost\n" + "".join(f"{at} {name}\n" for name, at in addresses.items())
    with ExitStack() as stack:
        made = {}
        for name, address in addresses.items():
            made[name] = Machine(name, address, hosts, environment)
            stack.callback(made[name].stop)
        yield made
