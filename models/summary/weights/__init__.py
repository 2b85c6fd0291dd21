"""What summaries have learnt. `make weights` rebuilds these files."""

import hashlib
from importlib import resources


def read_weights(name: str) -> bytes:
    return (resources.files(__package__) / name).read_bytes()


def learnt_version() -> str:
    """A digest of the files, but for the salience SVR, which has a version of its own."""
    names = "worth.npz", "redundancy.json", "answering.json", "prices.json"
    return hashlib.sha256(b"".join(map(read_weights, names))).hexdigest()[:12]
