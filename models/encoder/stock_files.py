"""Finds a stock model's files, in a user's folder or on the Hugging Face hub."""

import hashlib
import json
from functools import cache, lru_cache
from pathlib import Path

from treepress.models.encoder.hub import hub_client

FILES = ("config.json", "tokenizer.json", "model.safetensors")

_MARKED_TENSOR = "embeddings.LayerNorm.bias"
# The model's own folder, NAME, OWNER/NAME, the hub's cache, and the folder above that cache.
_PLACES = ("", "*/", "*/*/", "*/snapshots/*/", "hub/*/snapshots/*/")
_PATIENCE_SECONDS = 5


class NotAvailableError(Exception):
    """The hub cannot give a model. The message says why."""


def find_in_folder(folder: Path, mark: str) -> Path | None:
    """The folder, in or under this one, that holds all the files of the model with this mark."""
    found = (file.parent for place in _PLACES for file in sorted(folder.glob(place + FILES[-1])))
    return next((each for each in found if _holds(each, mark)), None)


def fetch_from_hub(name: str, mark: str) -> Path:
    """The model's folder in the hub's cache. Only a model that is not there needs the network."""
    found = _fetched(name, mark)
    if isinstance(found, str):
        raise NotAvailableError(found)
    return found


def digest_of_folder(folder: Path) -> str:
    """A short name for the contents of a model's files."""
    files = [(folder / name, (folder / name).stat()) for name in FILES]
    digests = (_digest(file, status.st_mtime_ns, status.st_size) for file, status in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:12]


@lru_cache(maxsize=16)
def _digest(file: Path, *_status: int) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


@cache
def _fetched(name: str, mark: str) -> Path | str:
    """A folder, or why there is none. A process asks once, so that only one call waits."""
    hub = hub_client()
    try:
        paths = [hub.try_to_load_from_cache(name, file) for file in FILES]
        if not all(isinstance(path, str) for path in paths):
            # With no network, a download would go on trying for minutes.
            hub.get_hf_file_metadata(hub.hf_hub_url(name, FILES[0]), timeout=_PATIENCE_SECONDS)
            paths = [hub.hf_hub_download(name, file) for file in FILES]
    # Each major version of the client raises the errors of another HTTP library.
    except Exception as error:
        return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
    folder = Path(paths[-1]).parent
    if not _holds(folder, mark):
        return f"the files in {folder} are damaged or another model's; delete that folder"
    return folder


def _holds(folder: Path, mark: str) -> bool:
    from safetensors import SafetensorError, safe_open

    try:
        for name in FILES[:-1]:
            json.loads((folder / name).read_bytes())
        with safe_open(folder / FILES[-1], "numpy") as stored:
            keys = stored.keys()
            marked = [stored.get_tensor(key) for key in keys if key.endswith(_MARKED_TENSOR)]
    # A TypeError is a tensor of a type that NumPy lacks.
    except (OSError, ValueError, TypeError, SafetensorError):
        return False
    return any(hashlib.sha256(each.tobytes()).hexdigest().startswith(mark) for each in marked)
