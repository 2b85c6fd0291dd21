"""What Beam's own runners are given."""

import subprocess
import sys
from pathlib import Path

import pytest
from apache_beam.options.pipeline_options import PipelineOptions, PortableOptions
from processes import free_port

from treepress.models.errors import TreepressError
from treepress.runners.engines.portable.options import portable_arguments

USE_THE_WHEEL = """
import sys
sys.meta_path[:] = [f for f in sys.meta_path if "editable" not in getattr(f, "__module__", "")]
sys.path.insert(0, sys.argv[1])
from treepress.models.compression import compressor
compressor.load_compressor(compressor.CompressionSettings())
from treepress.transforms.parser.corenlp import keeper
from treepress.models.parser import builtin
assert len(builtin.load_parser().parse("It rained.")) == 3
assert builtin.__file__.startswith(sys.argv[1])
assert compressor.__file__.startswith(sys.argv[1]) and keeper.__file__.startswith(sys.argv[1])
"""


def test_options_pass_through_with_a_wheel_that_pip_installs_and_that_holds_the_weights(tmp_path):
    given = ["--flink_master=flink:8081", "--parallelism", "8", "--environment_type=DOCKER"]
    with portable_arguments(given) as arguments:
        options = PipelineOptions(arguments).get_all_options()
        assert (options["parallelism"], options["flink_master"]) == (8, "flink:8081")
        (wheel,) = options["extra_packages"]
        install = ["install", "--quiet", "--no-index", "--no-deps", "--no-compile", "--target"]
        subprocess.run([sys.executable, "-m", "pip", *install, tmp_path, wheel], check=True)
    assert not Path(wheel).exists()
    subprocess.run([sys.executable, "-c", USE_THE_WHEEL, tmp_path], check=True)
    assert "Requires-Dist: apache-beam" in next(tmp_path.glob("*.dist-info/METADATA")).read_text()


@pytest.mark.parametrize(
    "flag", ["--environment_type=LOOPBACK", "--extra_package=dist/treepress-1-py3-none-any.whl"]
)
def test_no_wheel_is_added_where_workers_have_their_own(flag):
    with portable_arguments([flag]) as arguments:
        assert arguments[-1] == flag


@pytest.mark.parametrize(("given", "count"), [([], "0"), (["--sdk_worker_parallelism", "3"], "3")])
def test_the_runner_chooses_how_many_pythons_a_machine_gets_unless_the_user_does(given, count):
    with portable_arguments([*given, "--environment_type=LOOPBACK"]) as arguments:
        assert PortableOptions(arguments).sdk_worker_parallelism == count


def test_a_job_server_that_does_not_answer_is_named():
    endpoint = f"127.0.0.1:{free_port()}"
    flags = [f"--job_endpoint={endpoint}", "--job_server_timeout=1"]
    with pytest.raises(TreepressError, match=f"No Beam job server answered at {endpoint}"):
        portable_arguments(flags).__enter__()
