"""Imports Beam without its connectors, which take most of its start-up.

Beam loads clients for BigQuery, MongoDB, S3 and more whenever it is imported. A job on the local
runner uses none of them, since it reads and writes through fsspec.
"""

import gc
import importlib
import sys
from types import ModuleType
from typing import Any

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


def import_lean_beam() -> None:
    """For the local runner's processes. It does nothing once Beam has been imported."""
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
        gc.enable()
