"""Imports Beam without what costs a process time and gives it nothing.

Most of Beam's start-up goes to clients for BigQuery, MongoDB, S3 and more. A job uses none of them,
since it reads and writes through fsspec.
"""

import gc
import importlib
import sys
from types import ModuleType
from typing import Any

# There is a worker for each core already.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
# Beam goes on without these if they cannot be imported.
_OPTIONAL = (
    "apache_beam.io.aws.s3filesystem",
    "apache_beam.io.azure.blobstoragefilesystem",
    "apache_beam.io.gcp.bigquery",
    "apache_beam.io.gcp.gcsfilesystem",
    "apache_beam.io.hadoopfilesystem",
)
# It imports these in any case, but takes nothing from them by name.
_UNUSED = (
    "apache_beam.io.avroio",
    "apache_beam.io.mongodbio",
    "apache_beam.io.parquetio",
    "apache_beam.io.tfrecordio",
    "httplib2",
)
# The end of each bundle waits for a profiling thread to wake, which by default takes up to 200 ms.
_SAMPLING_MILLISECONDS = 5
# Python's 700 is far less than one batch of parses, so each would be looked through many times.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def import_lean_beam() -> None:
    """For the local runner's processes and Flink's. It does nothing once Beam has been imported."""
    if "apache_beam" in sys.modules:
        return
    stand_ins: dict[str, Any] = dict.fromkeys(_OPTIONAL)
    stand_ins |= {name: ModuleType(name) for name in _UNUSED if name not in sys.modules}
    sys.modules.update(stand_ins)
    # What an import makes lasts as long as the process, so looking through it for garbage is waste.
    gc.disable()
    try:
        importlib.import_module("apache_beam.runners.portability.fn_api_runner.fn_runner")
    finally:
        for name in stand_ins:
            del sys.modules[name]
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
    from apache_beam.runners.worker.statesampler import StateSampler

    StateSampler.__init__.__defaults__ = (_SAMPLING_MILLISECONDS,)
