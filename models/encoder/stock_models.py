"""The two stock models: which copy a job uses, and loading that copy on a worker.

Importing this is cheap, since every `summarize` does.
"""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treepress.models.encoder.stock_files import (
    FILES,
    NotAvailableError,
    digest_of_folder,
    fetch_from_hub,
    find_in_folder,
)
from treepress.models.errors import TreepressError

if TYPE_CHECKING:
    from treepress.models.encoder.stock_runtime import Embedder, Ranker

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
NONE = "none"

# A model is known by the SHA-256 of one small tensor, whatever saved it and under whatever name.
_MARKS = {EMBEDDER: "298735285ffe", RANKER: "bb45d55e3947"}
_WITHOUT = {
    EMBEDDER: "stories are grouped by their words and dates alone",
    RANKER: "a query is matched by its words alone",
}
_LOADING = threading.Lock()


@dataclass(frozen=True)
class StockModel:
    """The driver's choice. With no `folder`, each host fetches the model or has it cached."""

    name: str
    folder: str | None
    digest: str


def version_of(model: StockModel | None) -> str:
    """What a manifest records. It is the same wherever the files lie."""
    return f"{model.name}@{model.digest}" if model else NONE


def choose_stock(
    name: str, where: str | os.PathLike[str] | None, say: Callable[[str], None]
) -> StockModel | None:
    """The model `name` from the folder `where`, or else from the hub, or None for `"none"`.

    A model that the hub cannot give is None too, and `say` is told why.
    """
    if isinstance(where, str) and where.lower() == NONE:
        return None
    if where is not None:
        folder = _in_named_folder(name, Path(where).expanduser().resolve())
        return StockModel(name, str(folder), digest_of_folder(folder))
    try:
        return StockModel(name, None, digest_of_folder(fetch_from_hub(name, _MARKS[name])))
    except NotAvailableError as error:
        say(
            f"The stock model {name} cannot be had ({error}), so {_WITHOUT[name]}. "
            "Connect to the network once, or give --stock-models a folder that holds it; "
            "--stock-models none silences this."
        )
        return None


def load_embedder(model: StockModel) -> "Embedder":
    """One for each process, which its threads may share."""
    with _LOADING:
        embedder: Embedder = _load(model, EMBEDDER)
    return embedder


def load_ranker(model: StockModel) -> "Ranker":
    """One for each process, which its threads may share."""
    with _LOADING:
        ranker: Ranker = _load(model, RANKER)
    return ranker


def _in_named_folder(name: str, where: Path) -> Path:
    if not where.is_dir():
        raise TreepressError(f"{where} is not a folder; give --stock-models a folder, or none")
    if found := find_in_folder(where, _MARKS[name]):
        return found
    raise TreepressError(
        f"{where} holds no whole copy of the stock model {name}; make one with `hf download {name} "
        f"{' '.join(FILES)} --local-dir {where / name.split('/')[1]}`, or use --stock-models none"
    )


@lru_cache(maxsize=4)
def _load(model: StockModel, wanted: str) -> Any:
    from treepress.models.encoder.stock import load_stock
    from treepress.models.encoder.stock_runtime import Embedder, Ranker

    if model.name != wanted:
        raise ValueError(f"{model.name} was given in place of {wanted}")
    remedy = "give every worker the driver's --stock-models folder, or use --stock-models none"
    try:
        folder = Path(model.folder or fetch_from_hub(model.name, _MARKS[model.name]))
        digest = digest_of_folder(folder)
    except (NotAvailableError, OSError) as error:
        raise TreepressError(
            f"a worker lacks the stock model {model.name} ({error}); {remedy}"
        ) from error
    if digest != model.digest:
        raise TreepressError(
            f"a worker's copy of the stock model {model.name}, in {folder}, differs from the "
            f"driver's; {remedy}"
        )
    return (Embedder if wanted == EMBEDDER else Ranker)(load_stock(str(folder), "--stock-models"))
