"""Mends two of the calls that Beam makes to Flink's REST API under `--flink_submit_uber_jar`."""

import time
from collections.abc import Iterator
from typing import Any

import requests
from apache_beam.portability.api import beam_job_api_pb2 as job_api
from apache_beam.runners.portability.flink_uber_jar_job_server import (
    FlinkBeamJob,
    FlinkUberJarJobServer,
)


def mend_flink(job_service: Any) -> None:
    """Any other kind of job service is left alone."""
    if not isinstance(job_service, FlinkUberJarJobServer):
        return
    create = job_service.create_beam_job

    def create_mended(*arguments: Any) -> Any:
        job = create(*arguments)
        job.__class__ = FlinkJob
        return job

    job_service.create_beam_job = create_mended


class FlinkJob(FlinkBeamJob):  # type: ignore[misc]
    def cancel(self) -> None:
        """Beam posts to `v1/ID/stop`, which Flink does not have. See its JobCancellationHeaders."""
        self.request(requests.patch, f"v1/jobs/{self._flink_job_id}", expected_status=202)
        self.delete_jar()

    def get_message_stream(self) -> Iterator[Any]:
        """Beam reads `all-exceptions`, which Flink 2 dropped from JobExceptionsInfoWithHistory."""
        # The stream of states does the asking. A second one could lag by more than Beam waits.
        while not self.is_terminal_state(self._state_history[-1][0]):
            time.sleep(1)
        if self._state_history[-1][0] == job_api.JobState.FAILED:
            history = self.get(f"v1/jobs/{self._flink_job_id}/exceptions")["exceptionHistory"]
            # The newest comes first, and it is the one that ended the job.
            for entry in history["entries"][:1]:
                error = job_api.JobMessage.JOB_MESSAGE_ERROR
                yield job_api.JobMessage(importance=error, message_text=entry["stacktrace"])
