"""Flink is not here. These tests hold the mends to Beam's side of the matter only."""

import inspect

from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.portability.api import beam_job_api_pb2
from apache_beam.runners.portability.flink_runner import FlinkRunner
from apache_beam.runners.portability.flink_uber_jar_job_server import FlinkBeamJob

from treepress.runners.engines.portable.uber_jar import FlinkJob, mend_flink


def test_beams_own_service_makes_mended_jobs(tmp_path):
    (jar := tmp_path / "server.jar").touch()
    flags = [
        "--flink_master=127.0.0.1:1",
        "--flink_submit_uber_jar",
        f"--flink_job_server_jar={jar}",
    ]
    service = FlinkRunner().create_job_service(PipelineOptions(flags)).job_service
    mend_flink(service)
    job = service.create_beam_job("id", "name", None, None)
    assert isinstance(job, FlinkJob)
    job.set_state(beam_job_api_pb2.JobState.DONE)
    assert list(job.get_message_stream()) == []


def test_beam_still_needs_the_mends():
    assert "'v1/%s/stop'" in inspect.getsource(FlinkBeamJob.cancel)
    assert "all-exceptions" in inspect.getsource(FlinkBeamJob.get_message_stream)
