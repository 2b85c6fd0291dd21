"""A standalone Spark or Flink cluster and an S3 server, each program on a machine of its own."""

import json
import os
import shutil
import sys
import time
import urllib.request
from collections import Counter
from contextlib import contextmanager, suppress
from functools import reduce
from importlib.util import find_spec
from pathlib import Path

import psutil
import s3fs
import yaml
from machines import machines

ROOT = Path(__file__).resolve().parent.parent
WORKERS = ("worker-a", "worker-b")
_KEY = "made-up"
_SPARK_SETTINGS = {
    "spark.default.parallelism": 4,
    # The job starts once both executors are there, since it is too short for a late one.
    "spark.cores.max": len(WORKERS),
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
    """What both kinds have. `settings` are the cluster's own, by name."""

    def __init__(self, hosts, logs, settings):
        self.settings = settings
        self.hosts, self.logs, self.driver = hosts, logs, hosts["driver"]
        self.s3 = s3fs.S3FileSystem(
            key=_KEY,
            secret=_KEY,
            endpoint_url=f"http://{hosts['s3'].address}:9000",
            config_kwargs={"proxies": {}},
            use_listings_cache=False,
        )

    def start(self):
        self._daemon("s3", sys.executable, "-m", "moto.server", "--host", "s3", "--port", 9000)
        # As on YARN, this one cannot write to its home.
        self.hosts[WORKERS[0]].environment["HOME"] = "/home/"
        self._start_cluster()
        self.wait_for_workers()
        wait_for(lambda: self._get("s3", 9000, "moto-api/data.json") is not None, "S3")

    def treepress(self, *arguments, log):
        return self.driver.start(sys.executable, "-m", "treepress", *arguments, log=log)

    def kill_worker(self, host):
        """Kills the JVM that runs tasks there."""
        for process in self.hosts[host].processes():
            with suppress(psutil.NoSuchProcess):
                if self.WORKER_CLASS in process.cmdline():
                    process.kill()
                    return
        raise SystemExit(f"{host} has no worker to kill")

    def _daemon(self, host, *command):
        return self.hosts[host].start(*command, log=self.logs / f"{host}.log")

    def _get(self, host, port, path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        url = f"http://{self.hosts[host].address}:{port}/{path}"
        with suppress(OSError, ValueError), direct.open(url, timeout=10) as answer:
            return json.load(answer)


class Spark(Cluster):
    FLAGS = "--runner", "spark", "--master", "spark://master:7077"
    WORKER_CLASS = "org.apache.spark.executor.CoarseGrainedExecutorBackend"

    def _start_cluster(self):
        home = Path(find_spec("pyspark").origin).parent
        for host in self.hosts.values():
            host.environment |= {"SPARK_HOME": str(home), "SPARK_CONF_DIR": "/tmp/home"}
        spark = home / "bin/spark-class"
        self._daemon("master", spark, "org.apache.spark.deploy.master.Master", "--host", "master")
        flags = "--cores", 1, "--memory", "2g", "--work-dir", "/tmp/work", self.FLAGS[-1]
        for name in WORKERS:
            self._daemon(name, spark, "org.apache.spark.deploy.worker.Worker", *flags)
        self.driver.path("/tmp/events").mkdir()
        lines = (f"{name} {value}\n" for name, value in (_SPARK_SETTINGS | self.settings).items())
        self.driver.path("/tmp/home/spark-defaults.conf").write_text("".join(lines))

    def wait_for_workers(self):
        def ready():
            workers = (self._get("master", 8080, "json/") or {}).get("workers", [])
            idle = [each for each in workers if each["state"] == "ALIVE" and each["coresfree"]]
            return len(idle) == len(WORKERS)

        wait_for(ready, "Spark's workers")

    def take_tasks(self):
        """Since the last call, the tasks that each worker did, and under None those that failed."""
        tasks, names = Counter(), {host.address: name for name, host in self.hosts.items()}
        for log in self.driver.path("/tmp/events").glob("app-*"):
            for event in map(json.loads, log.read_text().splitlines()):
                if event["Event"] == "SparkListenerTaskEnd":
                    done = event["Task End Reason"]["Reason"] == "Success"
                    tasks[names[event["Task Info"]["Host"]] if done else None] += 1
            log.unlink()
        return tasks


class Flink(Cluster):
    FLAGS = "--runner", "flink", "--master", "http://master:8081"
    WORKER_CLASS = "org.apache.flink.runtime.taskexecutor.TaskManagerRunner"

    def _start_cluster(self):
        self._task_managers, self._counted = {}, Counter()
        self._start("master", "jobmanager", "jobmanager.bind-host", "rest.bind-address")

    def _start(self, host, part, *own_addresses):
        settings = {"jobmanager.rpc.address": "master", **dict.fromkeys(own_addresses, host)}
        configure_flink(self.hosts[host].path("/tmp/conf"), settings | self.settings)
        self.hosts[host].environment |= {
            "FLINK_CONF_DIR": "/tmp/conf",
            "FLINK_LOG_DIR": "/tmp/work",
        }
        self._counted[host] = 0
        return self._daemon(host, flink_home() / f"bin/{part}.sh", "start-foreground")

    def wait_for_workers(self):
        """Starts each task manager that is not running, as a service manager would."""
        for name in WORKERS:
            if name not in self._task_managers or self._task_managers[name].poll() is not None:
                addresses = "taskmanager.host", "taskmanager.bind-host"
                self._task_managers[name] = self._start(name, "taskmanager", *addresses)

        def ready():
            slots = (self._get("master", 8081, "overview") or {}).get("slots-available")
            return slots == len(WORKERS)

        wait_for(ready, "Flink's task managers")

    def take_tasks(self):
        """As Spark's."""
        tasks = Counter()
        for host in ("master", *WORKERS):
            words = " to FAILED on " if host == "master" else " from RUNNING to FINISHED"
            total = (self.logs / f"{host}.log").read_text().count(words)
            tasks[None if host == "master" else host] = total - self._counted[host]
            self._counted[host] = total
        return tasks


def flink_home():
    home = Path(os.environ.get("TREEPRESS_TEST_FLINK", ROOT / "build/flink-2.3.0")).absolute()
    if not home.is_dir():
        raise SystemExit(f"{home} holds no Flink; run `make build/flink-2.3.0`")
    return home


def configure_flink(folder, settings):
    """Fills `folder` with the configuration that Flink ships, and changes `settings` in it."""
    shutil.copytree(flink_home() / "conf", folder, dirs_exist_ok=True)
    tree = yaml.safe_load((folder / "config.yaml").read_text())
    for name, value in settings.items():
        *parents, last = name.split(".")
        reduce(lambda branch, key: branch.setdefault(key, {}), parents, tree)[last] = value
    (folder / "config.yaml").write_text(yaml.safe_dump(tree, width=10**6))


@contextmanager
def hosted(kind, logs, settings):
    """A running `Spark` or `Flink`, whose programs write their logs into the folder `logs`."""
    environment = {
        **{name: os.environ[name] for name in ("PATH", "JAVA_HOME") if name in os.environ},
        "HOME": "/tmp/home",
        "LANG": "C.UTF-8",
        # Several JVMs share this machine's cores, and none lives long.
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "AWS_ENDPOINT_URL": "http://s3:9000",
        "AWS_ACCESS_KEY_ID": _KEY,
        "AWS_SECRET_ACCESS_KEY": _KEY,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "HF_HUB_OFFLINE": "1",
    }
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    with machines(["driver", "master", *WORKERS, "s3"], environment) as hosts:
        cluster = kind(hosts, logs, settings)
        cluster.start()
        yield cluster
