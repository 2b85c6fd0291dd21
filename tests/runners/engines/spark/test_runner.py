"""The Spark runner on small pipelines of its own."""

import subprocess
import sys
from pathlib import Path

import pytest
from small_pipelines import check_the_primitives, run_one

from treepress.models.errors import TreepressError
from treepress.runners.engines.engine import open_engine
from treepress.runners.engines.options import EngineOptions
from treepress.runners.engines.spark.executor import versions

SPARK = EngineOptions(runner="spark")


def test_the_primitives_give_every_element_once_though_a_task_fails(spark, tmp_path):
    check_the_primitives(SPARK, tmp_path)


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("Spark", "spark-submit"), ("Beam", "the same treepress"), ("treepress", "the same")],
)
def test_an_executor_with_another_version_fails_the_job(spark, monkeypatch, name, remedy):
    from treepress.runners.engines.spark import runner

    other = versions() | {name: "0.1"}
    monkeypatch.setattr(runner, "versions", lambda: other)
    with pytest.raises(TreepressError, match=f"^the driver has {name} 0.1, but an .*{remedy}"):
        run_one(SPARK, str)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_cap_on_address_space_is_named_before_any_work(spark, monkeypatch):
    # This is how spark.executor.pyspark.memory reaches a worker, and Spark is running already.
    monkeypatch.setitem(spark.environment, "PYSPARK_EXECUTOR_MEMORY_MB", "1024")
    with pytest.raises(TreepressError, match=r"at 1,024 MB.*spark\.executor\.pyspark\.memory"):
        run_one(SPARK, str)


def test_an_executor_whose_home_cannot_be_written_has_a_cache(spark, monkeypatch, tmp_path):
    def fill_cache(_):
        from platformdirs import user_cache_path

        (tmp_path / "cache").write_text(str(user_cache_path("treepress", ensure_exists=True)))

    # Not even root can write below a file.
    monkeypatch.setitem(spark.environment, "HOME", f"{__file__}/home")
    run_one(SPARK, fill_cache)
    assert Path((tmp_path / "cache").read_text()).is_dir()


def test_an_option_that_spark_does_not_read_gets_a_warning(capsys):
    with open_engine(EngineOptions(runner="spark", beam_args=("--parallelism=8",)), 0, 1):
        assert "--runner spark does not read --parallelism." in capsys.readouterr().err


def test_without_pyspark_the_extra_is_named():
    script = (
        "import sys; sys.modules['pyspark'] = None\n"
        "from treepress.runners.engines.spark.context import spark_context\n"
        "spark_context(None).__enter__()"
    )
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "install treepress's `spark` extra" in failed.stderr
