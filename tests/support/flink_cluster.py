"""A Flink session cluster on loopback, and a proxy in front of its REST server."""

import base64
import os
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import requests
import yaml
from clusters import SHORT_LIVED_JVM
from prerequisites import require, require_java
from processes import descendants, free_port, running, wait_for


class Flink:
    """A job manager, and as many task managers of one slot as `resize` asks for."""

    def __init__(self, folder, stack):
        require_java()
        named = os.environ.get("TREEPRESS_TEST_FLINK")
        self._home = Path(require(named, "name Flink's folder in TREEPRESS_TEST_FLINK")).absolute()
        self._folder, self._stack = folder, stack
        self.task_managers, self.temporary = [], folder / "python"
        self.temporary.mkdir()
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        shipped = yaml.safe_load((self._home / "conf/config.yaml").read_text())
        hosts = ["rest.address", "rest.bind-address", "jobmanager.rpc.address", "taskmanager.host"]
        hosts += ["jobmanager.bind-host", "taskmanager.bind-host"]
        folders = ["env.pid.dir", "env.log.dir", "io.tmp.dirs", "web.tmpdir"]
        settings = {
            **dict.fromkeys(hosts, "127.0.0.1"),
            **dict.fromkeys(folders, str(folder)),
            "env.java.opts.all": shipped["env"]["java"]["opts"]["all"],
            "rest.port": port,
            "jobmanager.rpc.port": free_port(),
            "jobmanager.memory.process.size": "1600m",
            "taskmanager.memory.process.size": "1728m",
            # On a busy machine, the default of 10 s is too short for a task manager to start.
            "pekko.startup-timeout": "120 s",
            "pekko.ask.timeout": "60 s",
            # A killed task manager is then missed in two seconds, and not in twenty.
            "heartbeat.interval": "1 s",
            "$internal.dispatcher.client-aliveness-check.interval": "1 s",
            # Too little for a task with two outputs.
            "taskmanager.memory.network.min": "24m",
            "taskmanager.memory.network.max": "24m",
        }
        (folder / "config.yaml").write_text(yaml.safe_dump(settings, width=10**6))
        (folder / "log4j-console.properties").write_text(
            "rootLogger.level = WARN\nrootLogger.appenderRef.out.ref = out\n"
            "appender.out.name = out\nappender.out.type = CONSOLE\n"
        )
        self.job_manager = self._start("jobmanager")
        wait_for(lambda: self._slots() == 0, 300)

    def _start(self, part):
        environment = {
            "FLINK_CONF_DIR": str(self._folder),
            "JAVA_TOOL_OPTIONS": f"{SHORT_LIVED_JVM} -Djava.io.tmpdir={self._folder}",
            "TMPDIR": str(self.temporary),
        }
        with (self._folder / f"{part}.log").open("a") as log:
            command = [self._home / f"bin/{part}.sh", "start-foreground"]
            options = {"stdout": log, "stderr": subprocess.STDOUT, "cwd": self._folder}
            return self._stack.enter_context(
                running(command, env=os.environ | environment, **options)
            )

    def _slots(self):
        with suppress(requests.ConnectionError):
            return self.get("overview").get("slots-available")

    def get(self, path):
        return requests.get(f"{self.url}/{path}", timeout=60).json()

    def resize(self, count):
        self.task_managers = [each for each in self.task_managers if each.poll() is None]
        while len(self.task_managers) > count:
            self.task_managers.pop().kill()
        while len(self.task_managers) < count:
            self.task_managers.append(self._start("taskmanager"))
        wait_for(lambda: self._slots() == count, 300)

    def last_job(self):
        return max(self.get("jobs/overview")["jobs"], key=lambda job: job["start-time"])

    def pythons(self):
        found = []
        for manager in self.task_managers:
            with suppress(psutil.NoSuchProcess):
                found += descendants(manager.pid, "flink.worker")
        return found

    def leftovers(self):
        """What jobs have left on the cluster."""
        return [*self.pythons(), *self.temporary.iterdir(), *self.get("jars")["files"]]


@contextmanager
def session_cluster(folder):
    with ExitStack() as stack:
        yield Flink(folder, stack)


@contextmanager
def http_server(answer):
    """The port of a server at which `answer(request)` gives a status and a body, or None."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if given := answer(self):
                self.send_response(given[0])
                self.send_header("Content-Length", str(len(given[1])))
                self.end_headers()
                self.wfile.write(given[1])

        do_GET = do_POST = do_PATCH = do_DELETE = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def forward(request, url, login):
    """What a proxy that wants `login` answers."""
    if request.headers["Authorization"] != f"Basic {base64.b64encode(login.encode()).decode()}":
        return 401, b""
    headers = {"Content-Type": request.headers["Content-Type"]}
    answer = requests.request(
        request.command, url + request.path, data=request.body, headers=headers, timeout=120
    )
    return answer.status_code, answer.content
