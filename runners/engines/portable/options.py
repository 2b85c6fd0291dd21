"""Options for Beam's own runners: Flink, Spark 3, Prism, or any job server's endpoint."""

import base64
import hashlib
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from pathlib import Path

from treepress.models.errors import TreepressError
from treepress.runners.scratch import scratch_folder

_LAYERS = ("models", "transforms", "pipelines", "runners")


@contextmanager
def portable_arguments(beam_args: Sequence[str]) -> Iterator[list[str]]:
    """`beam_args`, with a Python for each core and a wheel of this very treepress for its workers.

    Beam's container installs the wheel as it boots, so workers run the same code as the driver.
    Those who name a treepress package of their own get that one instead.
    """
    from apache_beam.options.pipeline_options import PipelineOptions, PortableOptions, SetupOptions

    # Beam's 1 would put all of a machine's slots in one process. The last value given counts.
    arguments = ["--sdk_worker_parallelism=0", *beam_args]
    options = PipelineOptions(arguments)
    portable, setup = options.view_as(PortableOptions), options.view_as(SetupOptions)
    if portable.job_endpoint not in (None, "embed"):
        _wait_for_job_server(portable.job_endpoint, portable.job_server_timeout)
    named = any(Path(path).name.startswith("treepress-") for path in setup.extra_packages or ())
    if named or portable.environment_type == "LOOPBACK":
        yield arguments
        return
    with scratch_folder() as folder:
        yield [*arguments, f"--extra_package={write_wheel(folder)}"]


def write_wheel(folder: Path) -> Path:
    """Packs the running treepress, whether it was installed from a wheel or is a checkout."""
    installed = metadata.distribution("treepress")
    name = f"treepress-{installed.version}"
    fields = ["Metadata-Version: 2.1", "Name: treepress", f"Version: {installed.version}"]
    fields += [f"Provides-Extra: {e}" for e in installed.metadata.get_all("Provides-Extra") or ()]
    fields += [f"Requires-Dist: {requirement}" for requirement in installed.requires or ()]
    contents = {
        path: data
        for package in ("treepress", *(f"treepress.{layer}" for layer in _LAYERS))
        for path, data in _files(resources.files(package), package.replace(".", "/"))
    }
    contents[f"{name}.dist-info/METADATA"] = "\n".join([*fields, ""]).encode()
    contents[f"{name}.dist-info/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: treepress\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = [f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in contents.items()]
    contents[f"{name}.dist-info/RECORD"] = f"{''.join(record)}{name}.dist-info/RECORD,,\n".encode()
    wheel = folder / f"{name}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, data in contents.items():
            archive.writestr(path, data)
    return wheel


def _files(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for child in folder.iterdir():
        if child.is_file():
            yield f"{prefix}/{child.name}", child.read_bytes()
        elif child.name != "__pycache__":
            yield from _files(child, f"{prefix}/{child.name}")


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def _wait_for_job_server(endpoint: str, seconds: float) -> None:
    """Beam would wait as long, and then fail with no message."""
    import grpc

    with grpc.insecure_channel(endpoint) as channel:
        try:
            grpc.channel_ready_future(channel).result(seconds)
        except grpc.FutureTimeoutError:
            raise TreepressError(
                f"No Beam job server answered at {endpoint} in {seconds} s: "
                "start it, or correct --job_endpoint."
            ) from None
