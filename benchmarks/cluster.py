"""Every job on Spark or Flink over S3, with and without faults, against the local runner's rows.

    sudo python benchmarks/cluster.py [--runner flink] [--stock-models FOLDER] [--jobs ...]

The driver, the master, two workers and the S3 server each get namespaces of their own. It needs
Linux, Java, iproute2, util-linux 2.38, the `dev` extra, and the `spark` extra or
`make build/flink-2.3.0`. Logs go to build/cluster.
"""

import argparse
import json
import shutil
import time
from pathlib import Path

import pyarrow.parquet as pq
from hosted_clusters import ROOT, WORKERS, Flink, Spark, hosted, wait_for

MODELS = "/tmp/models"
JOBS = {
    "summarize": ["summarize"],
    "compress": ["compress", "--n-best", "2"],
    "simplify": ["simplify"],
    "cluster": ["summarize", "--cluster"],
    "update": ["summarize", "--update"],
}
FAULTS = ("none", "kill", "cut")
CUT_SECONDS = 60
JOB_SECONDS = 900
RUNNERS = {"spark": Spark, "flink": Flink}


class Trial:
    """One job, its input, and the local runner's result."""

    def __init__(self, cluster, name, flags):
        self.cluster, self.s3, self.name, self.flags = cluster, cluster.s3, name, flags
        self.news = f"news/{name}/in"
        for path in (ROOT / "examples" / "news").glob("*/*.txt"):
            self.s3.pipe(f"{self.news}/{path.parent.name}/{path.name}", path.read_bytes())
        self.s3.pipe(f"{self.news}/rail-strike/empty.txt", b"")
        self.last_night = f"news/{name}/last-night"
        if "--update" in flags:
            self.finish(self.start("last-night"), "last-night")
            self.change_the_news()
        self.finish(self.start("local"), "local")
        self.expected = self.result("local")

    def change_the_news(self):
        """One topic stays, one goes, one gains and loses a document, and one is new."""
        self.s3.rm(f"{self.news}/museum-theft", recursive=True)
        self.s3.rm(f"{self.news}/rail-strike/2-trains-stop.txt")
        late = b"Trains ran again on Friday, when the drivers, who had won a rise, went back."
        self.s3.pipe(f"{self.news}/rail-strike/5-trains-run.txt", late)
        new = b"The council, which met on Monday, approved forty new homes beside the old mill."
        self.s3.pipe(f"{self.news}/new-homes/1-approved.txt", new)

    def start(self, out, *runner):
        command, *flags = self.flags
        places = f"s3://{self.news}", "-o", f"s3://news/{self.name}/{out}"
        return self.cluster.treepress(command, *places, *flags, *runner, log=self.log(out))

    def log(self, out):
        return self.cluster.logs / f"{self.name}-{out}.log"

    def finish(self, job, out):
        if job.wait(JOB_SECONDS):
            raise SystemExit(f"{self.name} failed:\n{self.log(out).read_text()}")

    def result(self, out):
        """Every table as any reader finds it, the counts, and whatever else is left in OUT."""
        folder, found = f"news/{self.name}/{out}", {}
        for path in self.s3.find(folder):
            table = path.removeprefix(f"{folder}/").partition("/")[0]
            rows = found.setdefault(table, [])
            if path.endswith(".parquet"):
                with self.s3.open(path) as file:
                    rows += map(repr, pq.ParquetFile(file).read().to_pylist())
        found = {table: sorted(rows) for table, rows in found.items()}
        counts = json.loads(self.s3.cat_file(f"{folder}/_manifest.json"))["counts"]
        # Which sentences an update has to parse differs from a fresh run's, by design.
        skipped = ("parsed", "reused") if "--update" in self.flags else ()
        return found | {"counts": {name: n for name, n in counts.items() if name not in skipped}}

    def on_the_cluster(self, fault):
        """Prints a row of the table, and returns whether all is well."""
        out = f"news/{self.name}/{fault}"
        for path in self.s3.find(self.last_night):
            self.s3.cp_file(path, out + path.removeprefix(self.last_night))
        self.cluster.wait_for_workers()
        started = time.monotonic()
        job = self.start(fault, *self.cluster.FLAGS)
        if fault != "none":
            # By then documents and sentences have been shuffled, and the parsing has begun.
            wait_for(
                lambda: job.poll() is not None or any("/parses-" in f for f in self.s3.find(out)),
                "the first parses",
            )
            if job.poll() is not None:
                raise SystemExit(f"{self.name} ended too soon:\n{self.log(fault).read_text()}")
            self.cause(fault)
        self.finish(job, fault)
        seconds = time.monotonic() - started

        result, tasks = self.result(fault), self.cluster.take_tasks()
        wrong = [
            name for name in result | self.expected if result.get(name) != self.expected.get(name)
        ]
        rows = sum(len(rows) for name, rows in result.items() if name != "counts")
        done, lost = [tasks[host] for host in WORKERS], tasks[None]
        verdict = f"DIFFERENT: {', '.join(wrong)}" if wrong else "equal"
        if not all(done) or (fault == "kill" and not lost):
            verdict += ", but PROVES NOTHING"
        cells = self.name, fault, rows, verdict, f"{done[0]} + {done[1]}", lost, f"{seconds:.0f} s"
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        return verdict == "equal"

    def cause(self, fault):
        victim = WORKERS[1]
        if fault == "kill":
            self.cluster.kill_worker(victim)
        else:
            self.cluster.hosts[victim].set_link(up=False)
            time.sleep(CUT_SECONDS)
            self.cluster.hosts[victim].set_link(up=True)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--runner", choices=RUNNERS, default="spark")
    arguments.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    arguments.add_argument("--faults", nargs="+", choices=FAULTS, default=FAULTS)
    arguments.add_argument(
        "--stock-models", type=Path, help="copied to each machine, for --cluster"
    )
    arguments.add_argument(
        "--conf", action="append", default=[], help="a setting of the cluster's, as A=B"
    )
    given = arguments.parse_args()
    logs = ROOT / "build" / "cluster"
    logs.mkdir(parents=True, exist_ok=True)
    settings = dict(setting.split("=", 1) for setting in given.conf)
    with hosted(RUNNERS[given.runner], logs, settings) as cluster:
        for host in ("driver", *WORKERS) if given.stock_models else ():
            shutil.copytree(given.stock_models, cluster.hosts[host].path(MODELS))
        models = ["--stock-models", MODELS if given.stock_models else "none"]
        cluster.s3.call_s3("create_bucket", Bucket="news")
        print("| Job | Fault | Rows | Against local | Tasks done | Tasks failed | Time |")
        print("|---|---|---|---|---|---|---|", flush=True)
        passed = []
        for name in given.jobs:
            trial = Trial(cluster, name, JOBS[name] + (models if name == "cluster" else []))
            passed += [trial.on_the_cluster(fault) for fault in given.faults]
    raise SystemExit(not all(passed))


if __name__ == "__main__":
    main()
