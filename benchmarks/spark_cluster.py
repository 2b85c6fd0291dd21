"""A standalone Spark cluster and an S3 server, each program on a machine of its own."""

import json
import os
import sys
import time
import urllib.request
from collections import Counter
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import psutil
import s3fs
from machines import machines

MASTER = "spark://master:7077"
EXECUTORS = ("worker-a", "worker-b")
_KEY = "made-up"
_SETTINGS = {
    "spark.default.parallelism": 4,
    # The job starts once both executors are there, since it is too short for a late one.
    "spark.cores.max": len(EXECUTORS),
    "spark.scheduler.minRegisteredResourcesRatio": 1,
    "spark.scheduler.maxRegisteredResourcesWaitingTime": "120s",
    "spark.ui.enabled": "false",
    "spark.eventLog.enabled": "true",
    "spark.eventLog.dir": "/tmp/events",
    "spark.eventLog.compress": "false",
    "spark.eventLog.rolling.enabled": "false",
}


def wait_for(condition, what, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"waited {seconds} s for {what}")
        time.sleep(0.5)


class Cluster:
    def __init__(self, hosts, logs):
        self.hosts, self.logs, self.driver = hosts, logs, hosts["driver"]
        self.s3 = s3fs.S3FileSystem(
            key=_KEY,
            secret=_KEY,
            endpoint_url=f"http://{hosts['s3'].address}:9000",
            config_kwargs={"proxies": {}},
            use_listings_cache=False,
        )

    def start(self):
        def daemon(host, *command):
            self.hosts[host].start(*command, log=self.logs / f"{host}.log")

        spark = Path(self.driver.environment["SPARK_HOME"], "bin/spark-class")
        daemon("s3", sys.executable, "-m", "moto.server", "--host", "s3", "--port", 9000)
        daemon("master", spark, "org.apache.spark.deploy.master.Master", "--host", "master")
        # As on YARN, this one cannot write to its home.
        self.hosts[EXECUTORS[0]].environment["HOME"] = "/home/"
        for name in EXECUTORS:
            flags = "--cores", 1, "--memory", "2g", "--work-dir", "/tmp/work"
            daemon(name, spark, "org.apache.spark.deploy.worker.Worker", *flags, MASTER)
        self.driver.path("/tmp/events").mkdir()
        self.configure({})
        self.wait_for_workers()
        wait_for(lambda: self._get("s3", 9000, "moto-api/data.json") is not None, "S3")

    def configure(self, settings):
        lines = (f"{name} {value}\n" for name, value in (_SETTINGS | settings).items())
        self.driver.path("/tmp/home/spark-defaults.conf").write_text("".join(lines))

    def wait_for_workers(self):
        def ready():
            workers = (self._get("master", 8080, "json/") or {}).get("workers", [])
            idle = [each for each in workers if each["state"] == "ALIVE" and each["coresfree"]]
            return len(idle) == len(EXECUTORS)

        wait_for(ready, "Spark's workers")

    def treepress(self, *arguments, log):
        return self.driver.start(sys.executable, "-m", "treepress", *arguments, log=log)

    def kill_executor(self, host):
        for process in self.hosts[host].processes():
            with suppress(psutil.NoSuchProcess):
                if "org.apache.spark.executor.CoarseGrainedExecutorBackend" in process.cmdline():
                    process.kill()
                    return
        raise SystemExit(f"{host} has no executor to kill")

    def take_tasks(self):
        """The tasks that Spark has logged since the last call, by host and by how they ended."""
        tasks = Counter()
        for log in self.driver.path("/tmp/events").glob("app-*"):
            for event in map(json.loads, log.read_text().splitlines()):
                if event["Event"] == "SparkListenerTaskEnd":
                    tasks[event["Task Info"]["Host"], event["Task End Reason"]["Reason"]] += 1
            log.unlink()
        return tasks

    def _get(self, host, port, path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        url = f"http://{self.hosts[host].address}:{port}/{path}"
        with suppress(OSError, ValueError), direct.open(url, timeout=10) as answer:
            return json.load(answer)


@contextmanager
def spark_cluster(logs):
    """A running `Cluster`, whose programs write their logs into the folder `logs`."""
    environment = {
        **{name: os.environ[name] for name in ("PATH", "JAVA_HOME") if name in os.environ},
        "HOME": "/tmp/home",
        "LANG": "C.UTF-8",
        "SPARK_HOME": str(Path(find_spec("pyspark").origin).parent),
        "SPARK_CONF_DIR": "/tmp/home",
        # Five JVMs share this machine's cores, and none lives long.
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "AWS_ENDPOINT_URL": "http://s3:9000",
        "AWS_ACCESS_KEY_ID": _KEY,
        "AWS_SECRET_ACCESS_KEY": _KEY,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "HF_HUB_OFFLINE": "1",
    }
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    with machines(["driver", "master", *EXECUTORS, "s3"], environment) as hosts:
        cluster = Cluster(hosts, logs)
        cluster.start()
        yield cluster
