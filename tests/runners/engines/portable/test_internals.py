"""With no job server for Flink, only Beam's side of the mends is tested."""

from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.portability.api import beam_job_api_pb2
from apache_beam.runners.portability.flink_runner import FlinkRunner

from treepress.runners.engines.portable.internals import FlinkJob, mend_flink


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
