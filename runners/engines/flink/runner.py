"""Runs stages on a Flink session cluster, which does all the scheduling, shuffling and retrying."""

import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from secrets import token_hex
from typing import Any

from treepress.models.errors import TreepressError
from treepress.runners.engines.flink.jar import jar_for
from treepress.runners.engines.flink.rest import RefusedError, Rest, root_cause
from treepress.runners.engines.stages.plan import Stage
from treepress.runners.engines.workers.failures import unseal
from treepress.runners.holder import Holder
from treepress.runners.progress import note

_PREFIX = "treepress-"
_OVER = ("FINISHED", "FAILED", "CANCELED")
_POLL_SECONDS = 0.25
_SLOT_SECONDS = _CANCEL_SECONDS = _HEARTBEAT_SECONDS = 15
_OUTAGE_SECONDS = 120
# Flink cancels a job that has had no heartbeat for this long. It looks once a minute, so the job
# of a dead driver has ended before the lock on its OUT lapses.
_ORPHAN_SECONDS = 210


class FlinkRunner:
    """Each pipeline is one Flink job, with `workers` tasks a stage, or else one for each slot."""

    def __init__(self, master: str, workers: int | None) -> None:
        self._rest = Rest(master)
        self._check_cluster()
        self._rest.patience = _OUTAGE_SECONDS
        # A killed driver's job would hold the slots, and go on writing to its OUT.
        with suppress(RefusedError):
            self._delete_jars(_driver_is_dead)
            self._cancel(_driver_is_dead)
        slots = self._wait_for_a_slot()
        self._parallelism = workers or slots

    def run(self, stages: list[Stage]) -> Counter[str]:
        """Runs a pipeline to its end, and gives its counters."""
        name, job = Holder.this().new_name(_PREFIX), token_hex(16)
        # In a thread, Ctrl-C cannot leave it open whether the cluster will take the job.
        with ThreadPoolExecutor(1) as thread:
            submission = thread.submit(self._submit, name, job, jar_for(stages, self._parallelism))
            try:
                submission.result()
                state = self._follow(name, job)
            except BaseException as error:
                self._rest.patience = 0
                wait([submission])
                self._abandon(name, interrupted=not isinstance(error, Exception))
                raise
        if state != "FINISHED":
            raise self._failure(job, state)
        # The counters come from a cached view of the job, which may be from before its end.
        while self._get(f"jobs/{job}")["state"] != state:
            time.sleep(_POLL_SECONDS)
        found = self._get(f"jobs/{job}/accumulators")["user-task-accumulators"]
        return Counter({counter["name"]: int(counter["value"]) for counter in found})

    def _get(self, path: str) -> Any:
        return self._rest.call("GET", path)

    def _check_cluster(self) -> None:
        url = self._rest.url
        try:
            settings = self._get("config")
            version, features = settings["flink-version"], settings.get("features", {})
        except (LookupError, TypeError, RefusedError) as error:
            if getattr(error, "status", None) in (401, 403):
                raise
            raise TreepressError(
                f"the server at {url} is no Flink cluster; give --master Flink's REST address, "
                "which is that of its web page"
            ) from error
        if not re.match(r"1\.20\b|2\.", version):
            raise TreepressError(f"{url} runs Flink {version}, and treepress needs 1.20 or 2.x")
        if not features.get("web-submit", True):
            raise TreepressError(
                f"{url} takes no jars; use a session cluster with web.submit.enable: true"
            )

    def _wait_for_a_slot(self) -> int:
        """Gives the number of all slots, since those that are taken may come free."""
        deadline = time.monotonic() + _SLOT_SECONDS
        while not (cluster := self._get("overview"))["slots-available"]:
            if time.monotonic() > deadline:
                why = (
                    f"other jobs hold all {cluster['slots-total']}; wait for them, or add"
                    if cluster["slots-total"]
                    else "it has no task manager; start"
                )
                raise TreepressError(
                    f"{self._rest.url} has had no free slot for {_SLOT_SECONDS} s: "
                    f"{why} a task manager"
                )
            time.sleep(_POLL_SECONDS)
        return int(cluster["slots-total"])

    def _submit(self, name: str, job: str, jar: bytes) -> None:
        upload = {"jarfile": (f"{name}.jar", jar, "application/x-java-archive")}
        stored = self._rest.call("POST", "jars/upload", files=upload)["filename"]
        arguments = [name, str(_ORPHAN_SECONDS)]
        request = {"entryClass": "treepress.Job", "jobId": job, "programArgsList": arguments}
        try:
            self._rest.call("POST", f"jars/{stored.rpartition('/')[2]}/run", json=request)
        except RefusedError:
            # If an outage took the first answer, the second try is refused as a duplicate.
            if not self._jobs(name.__eq__):
                raise
        self._delete_jars(name.__eq__)

    def _follow(self, name: str, job: str) -> str:
        """The state in which the job ends."""
        beaten, starved = time.monotonic(), 0
        try:
            while (state := self._get(f"jobs/{job}/status")["status"]) not in _OVER:
                time.sleep(_POLL_SECONDS)
                if time.monotonic() - beaten < _HEARTBEAT_SECONDS:
                    continue
                beaten = time.monotonic()
                starved = starved + 1 if self._beat(name) else 0
                if starved == 2:
                    note(
                        f"Warning: {self._rest.url} has had no free slot for the job for "
                        f"{_HEARTBEAT_SECONDS} s, and it is still waiting. Check the task managers."
                    )
        except RefusedError as error:
            if error.status != 404:
                raise
            raise TreepressError(
                f"{self._rest.url} no longer knows the job, as after a restart of its job manager; "
                "run the command again"
            ) from error
        return str(state)

    def _beat(self, name: str) -> bool:
        """Tells Flink that the driver lives, and gives whether the job only waits for a slot."""
        job = next(iter(self._jobs(name.__eq__)), None)
        if job is None:
            return False
        # By the cluster's clock, which need not agree with this machine's.
        expiry = {"expiredTimestamp": job["start-time"] + job["duration"] + _ORPHAN_SECONDS * 1000}
        # The job may have ended this very moment.
        with suppress(RefusedError):
            self._rest.call("PATCH", f"jobs/{job['jid']}/clientHeartbeat", json=expiry)
        tasks = job["tasks"]
        return bool(tasks["scheduled"]) and not (tasks["running"] or tasks["initializing"])

    def _failure(self, job: str, state: str) -> TreepressError:
        if state == "CANCELED":
            return TreepressError(
                f"the job was cancelled at {self._rest.url}, by a user or because "
                f"this driver was silent for {_ORPHAN_SECONDS} s"
            )
        result = self._get(f"jobs/{job}/execution-result").get("job-execution-result") or {}
        trace = result.get("failure-cause", {}).get("stack-trace", "see the job manager's log")
        failure = TreepressError(unseal(trace) or f"Flink failed: {root_cause(trace)}")
        failure.add_note(f"On the cluster:\n{trace}")
        return failure

    def _abandon(self, name: str, interrupted: bool) -> None:
        with suppress(TreepressError):
            self._delete_jars(name.__eq__)
            if self._cancel(name.__eq__):
                if interrupted:
                    note("The runner reports the job as cancelled.")
                return
        note(f"The job may still be running. Flink cancels it within {_ORPHAN_SECONDS + 60} s.")

    def _jobs(self, chosen: Callable[[str], bool]) -> list[Any]:
        return [job for job in self._get("jobs/overview")["jobs"] if chosen(job["name"])]

    def _cancel(self, chosen: Callable[[str], bool]) -> bool:
        """Whether the jobs whose names are `chosen` have stopped."""
        deadline = time.monotonic() + _CANCEL_SECONDS
        while running := [job for job in self._jobs(chosen) if job["state"] not in _OVER]:
            if time.monotonic() > deadline:
                return False
            for job in running:
                with suppress(RefusedError):
                    self._rest.call("PATCH", f"jobs/{job['jid']}?mode=cancel")
            time.sleep(_POLL_SECONDS)
        return True

    def _delete_jars(self, chosen: Callable[[str], bool]) -> None:
        for jar in self._get("jars")["files"]:
            if chosen(jar["name"].removesuffix(".jar")):
                with suppress(RefusedError):
                    self._rest.call("DELETE", f"jars/{jar['id']}")


def _driver_is_dead(name: str) -> bool:
    holder = Holder.of(name, _PREFIX)
    return holder is not None and holder.runs() is False
