"""Makes a pipeline's jar: the committed one, with the plan that `java/Job.java` reads added."""

import io
import json
import os
import pickle
import sys
import zipfile
from collections.abc import Sequence
from importlib import resources

from treepress.runners.engines.flink.worker import START
from treepress.runners.engines.stages.plan import Shuffle, Stage
from treepress.runners.engines.stages.stage import pack
from treepress.runners.engines.workers.checks import installed

PYTHON_VARIABLE = "TREEPRESS_FLINK_PYTHON"


def jar_for(stages: Sequence[Stage], parallelism: int) -> bytes:
    """Each value of the plan is a file of its own, so Java needs no parser."""
    plan: dict[str, object] = {
        "python": os.environ.get(PYTHON_VARIABLE) or sys.executable,
        "start": START,
        "versions": json.dumps(installed()),
        "stages": len(stages),
    }
    readers = {s.source: n for n, s in enumerate(stages) if isinstance(s.source, Shuffle)}
    for number, stage in enumerate(stages):
        source, width = stage.source, stage.width(parallelism)
        groups, values = (False, source) if isinstance(source, list) else (source.groups, [])
        plan |= {
            f"{number}/label": stage.label,
            f"{number}/width": width,
            f"{number}/source": pickle.dumps((groups, values, width)),
            f"{number}/steps": pack(stage),
            f"{number}/readers": "".join(f"{readers[shuffle]}\n" for shuffle in stage.shuffles),
        }
    jar = io.BytesIO((resources.files(__package__) / "java" / "treepress.jar").read_bytes())
    with zipfile.ZipFile(jar, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, value in plan.items():
            archive.writestr(f"plan/{name}", value if isinstance(value, bytes) else str(value))
    return jar.getvalue()
