"""Flink against Spark on the same cores, and how Flink's time and memory grow with the input.

    make build/flink-2.3.0 && python benchmarks/flink_speed.py [--documents 200 2000]

Flink is a session cluster on loopback as it ships, with a slot for each core. Spark is `local[N]`.
Each time is that of the whole command, and the CPU is that of every process, the cluster's too.
A JVM's resident memory rises to its configured size whatever the input, so the heap that survives a
garbage collection is shown too.
"""

import argparse
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import mean

import psutil
import requests
from hosted_clusters import configure_flink, flink_home, wait_for
from scale import make_sentences, write_topics

from treepress.runners.engines.cores import usable_cores


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def flink_cluster(folder, slots, given):
    """Its address, its job manager and its task manager."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    settings = {"rest.port": port, "jobmanager.rpc.port": free_port()}
    settings |= {"rest.bind-address": "127.0.0.1", "taskmanager.numberOfTaskSlots": slots}
    settings |= dict.fromkeys(["io.tmp.dirs", "web.tmpdir"], str(folder))
    settings["env.java.opts.taskmanager"] = f"-Xlog:gc:file={folder}/gc.log"
    configure_flink(folder, settings | dict(setting.split("=", 1) for setting in given))
    places = ["FLINK_CONF_DIR", "FLINK_LOG_DIR", "FLINK_PID_DIR"]
    environment = os.environ | dict.fromkeys(places, str(folder))

    def ready():
        with suppress(requests.ConnectionError):
            return requests.get(f"{url}/overview", timeout=60).json().get("slots-total")

    with ExitStack() as stack:
        parts = []
        for part in ("jobmanager", "taskmanager"):
            command = [flink_home() / f"bin/{part}.sh", "start-foreground"]
            parts.append(psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL))
            stack.callback(parts[-1].wait)
            stack.callback(parts[-1].terminate)
        wait_for(ready, "Flink")
        yield url, *parts


def measure(command, gc_log, job_manager, task_manager):
    """Seconds, CPU seconds, and in GB the peak of the task manager, its heap and its Python."""
    standing = [job_manager, task_manager]
    before = sum(sum(part.cpu_times()[:2]) for part in standing)
    logged = len(gc_log.read_text())
    cpu, peak, started = {}, Counter(), time.perf_counter()
    job = psutil.Popen(command, env=os.environ | {"SPARK_LOCAL_IP": "127.0.0.1"})
    while job.poll() is None:
        with suppress(psutil.Error):
            pythons = task_manager.children()
            for process in [*standing, *pythons, job, *job.children(recursive=True)]:
                cpu[process.pid] = sum(process.cpu_times()[:2])
            peak |= Counter(JVM=task_manager.memory_info().rss)
            peak |= Counter(Python=max((each.memory_info().rss for each in pythons), default=0))
        time.sleep(0.2)
    if job.returncode:
        raise SystemExit("the job failed")
    seconds = time.perf_counter() - started
    # With no collection in this job, the last one before it counts.
    log, survived = gc_log.read_text(), re.compile(r"->(\d+)M")
    heap = max(map(int, survived.findall(log, logged) or survived.findall(log)[-1:])) * 2**20
    sizes = peak["JVM"], heap, peak["Python"]
    return seconds, sum(cpu.values()) - before, *(size / 1e9 for size in sizes)


def main():
    flags = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    flags.add_argument("--job", choices=["compress", "simplify", "summarize"], default="simplify")
    flags.add_argument("--documents", type=int, nargs=2, default=[200, 2000])
    flags.add_argument("--sentences", type=int, default=2, help="in each document")
    flags.add_argument("--conf", action="append", default=[], help="a Flink setting, as A=B")
    given = flags.parse_args()
    (few, many), cores = given.documents, usable_cores()
    # The first job warms the JVMs. The order of the last four evens out a change in other load.
    runs = [("flink", few)] * 2 + [(name, many) for name in ("flink", "spark", "spark", "flink")]
    costs, counts = [], []
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        for size in (few, many):
            sentences = make_sentences(size * given.sentences)
            write_topics(folder / str(size), sentences, given.sentences, 50)
        url, *cluster = stack.enter_context(flink_cluster(folder, cores, given.conf))
        print("| Runner | Documents | Time | CPU | Peak: task manager, live heap, one Python |")
        print("|---|---|---|---|---|", flush=True)
        for number, (runner, size) in enumerate(runs):
            out, master = folder / f"out-{number}", url if runner == "flink" else f"local[{cores}]"
            command = [sys.executable, "-m", "treepress", given.job, folder / str(size), "-o", out]
            command += ["-q", "--runner", runner, "--master", master]
            cost = measure(command, folder / "gc.log", *cluster)
            costs.append(cost)
            counts.append(json.loads((out / "_manifest.json").read_text())["counts"])
            memory = "{:.2f}, {:.2f} and {:.2f} GB".format(*cost[2:]) if runner == "flink" else ""
            cells = runner, f"{size:,}", f"{cost[0]:.1f} s", f"{cost[1]:.1f} s", memory
            print("|", " | ".join(cells), "|", flush=True)
    if any(found != counts[2] for found in counts[3:]):
        raise SystemExit("the runners gave different counts")
    _, small, flink, spark, spark_again, flink_again = costs
    for column, what in enumerate(["time", "CPU"]):
        ours = mean([flink[column], flink_again[column]])
        theirs = mean([spark[column], spark_again[column]])
        print(
            f"Flink takes {ours / theirs:.2f} of Spark's {what}, and "
            f"{ours / small[column]:.1f} times the {what} for {many / few:.0f} times the input"
        )


if __name__ == "__main__":
    main()
