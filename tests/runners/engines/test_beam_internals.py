"""What treepress uses of Beam beyond its public API. When Beam moves, this says what and where."""

import ast
import importlib.util
import inspect
import pkgutil
import re
from pathlib import Path

import apache_beam
import pytest

from treepress.runners.engines.workers import lean_beam

ROOT = Path(__file__).parents[3]
PUBLIC = {"", ".metrics", ".options", ".options.pipeline_options", ".runners", ".transforms.window"}
HANDLERS = "runners.portability.fn_api_runner.worker_handlers"
PORTABLE = "runners.portability.portable_runner"
UBER_JAR = "runners.portability.flink_uber_jar_job_server"
# For each file, the parts of Beam that it leans on, and words that their source must still hold.
# Each name that such a file imports is checked too.
LEANS_ON = {
    "runners/engines/local/runner.py": {
        f"{HANDLERS}:EmbeddedWorkerHandler": [
            "def push(self, request)",
            "worker_manager._process_bundle_descriptors",
            "self.data_conn = ",
        ],
        f"{HANDLERS}:WorkerHandler": ["def register_environment("],
        f"{HANDLERS}:WorkerHandlerManager": ["def get_process_bundle_descriptor("],
        "runners.worker.data_plane:InMemoryDataChannel": ["self._inputs", "def inverse("],
    },
    "runners/engines/local/remembering.py": {
        "transforms.core": [
            "def get_function_args_defaults(f)",
            "return get_function_args_defaults(f)",
        ],
        "options.pipeline_options:PipelineOptions": ["def view_as(self, cls"],
    },
    "runners/engines/portable/internals.py": {
        "options.pipeline_options": ["class _BeamArgumentParser(", "def _add_argparse_args("],
        f"{PORTABLE}:PortableRunner": ["def default_job_server(", "def create_job_service("],
        f"{PORTABLE}:JobServiceHandle": [
            "self._retain_unknown_options",
            "def get_pipeline_options(",
            "timeout=self.timeout",
        ],
        "utils.subprocess_server": ["subprocess.Popen("],
        "typehints.typecheck:AbstractDoFnWrapper": ["def wrapper(self, method, args, kwargs)"],
        # The two faults that are mended. When one goes, so can its mend.
        f"{UBER_JAR}:FlinkBeamJob": ["'v1/%s/stop'", "all-exceptions", "self._flink_job_id"],
    },
    "runners/engines/stages/plan.py": {
        "pipeline": ["self.transforms_stack", "return self.runner.run_pipeline(", "self.parts"],
        "runners.common": ["def is_stateful_dofn(", "def is_splittable_dofn("],
    },
    "runners/engines/stages/stage.py": {
        "runners.common": ["self, fn, args, kwargs, side_inputs, windowing, tagged_receivers"],
        "runners.worker.statesampler": ["def set_current_tracker(", "metrics_container"],
        "metrics.execution": ["def get_cumulative("],
    },
    "runners/engines/workers/failures.py": {"runners.common": ["_tagged_with_step"]},
    "runners/engines/workers/lean_beam.py": {
        "runners.worker.statesampler": ["sampling_period_ms=DEFAULT_SAMPLING_PERIOD_MS):"]
    },
    "transforms/parser/corenlp/download.py": {
        "utils.subprocess_server:JavaJarServer": ["def path_to_maven_jar(", "MAVEN_CENTRAL"]
    },
    "transforms/step.py": {"typehints.decorators:IOTypeHints": ["def empty("]},
}


def internal_imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        module = getattr(node, "module", None) or ""
        if module.startswith("apache_beam") and module.removeprefix("apache_beam") not in PUBLIC:
            yield from (f"{module}.{alias.name}" for alias in node.names)


def source_of(part):
    """On one line, without comments. Where a module is compiled, its source lies beside it."""
    module, _, name = f"apache_beam.{part}".partition(":")
    if name:
        text = inspect.getsource(pkgutil.resolve_name(f"{module}:{name}"))
    else:
        text = Path(apache_beam.__path__[0], *part.split(".")).with_suffix(".py").read_text()
    return " ".join(re.sub("# .*", "", text).split())


@pytest.mark.parametrize("file", LEANS_ON)
def test_beam_still_has_what_a_file_leans_on(file):
    moved = f"Beam {apache_beam.__version__} has changed what {file} leans on"
    try:
        for name in internal_imports(ROOT / file):
            pkgutil.resolve_name(name)
        sources = {part: source_of(part) for part in LEANS_ON[file]}
    except (ImportError, AttributeError, OSError) as error:
        pytest.fail(f"{moved}: {error}")
    for part, phrases in LEANS_ON[file].items():
        assert [phrase for phrase in phrases if phrase not in sources[part]] == [], moved


def test_beam_still_has_the_modules_that_a_lean_import_leaves_out():
    left_out = [*lean_beam._OPTIONAL, *lean_beam._UNUSED]
    assert [name for name in left_out if not importlib.util.find_spec(name)] == []


def test_no_other_file_imports_beams_internals():
    folders = ("api", "transforms", "pipelines", "runners")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    leaning = {str(file.relative_to(ROOT)) for file in files if any(internal_imports(file))}
    assert leaning <= LEANS_ON.keys()
