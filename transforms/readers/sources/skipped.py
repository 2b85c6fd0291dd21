"""The files below an INPUT that are not the user's documents."""

import re
from collections.abc import Collection

# Dot files, and what Office, Windows, macOS, editors, Spark and a running job leave behind.
_HIDDEN = re.compile(
    r"\..*|~\$.*|.*~|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|Icon\r|lost\+found"
    r"|_SUCCESS|_temporary|_(common_)?metadata|_(started|committed)_\d+|_treepress",
    re.IGNORECASE | re.DOTALL,
)
# Where a browser puts the scripts and pictures of the page saved beside it.
_PAGE_ASSETS = re.compile(r"(.+?)(?:_files|\.files|_fichiers|-Dateien|_archivos|_bestanden)")
# Other programs write a `_manifest.json` too, so an output folder is known by its tables.
_OUTPUT = re.compile(r"(.+)/documents/treepress-[0-9a-f]{12}-\d{5,}\.parquet", re.DOTALL)


def is_hidden(name: str) -> bool:
    """Whether a file or folder is passed over for its name alone."""
    return _HIDDEN.fullmatch(name) is not None


def own_files(names: Collection[str]) -> list[str]:
    """`names` without hidden files, the assets of saved pages and the output of earlier runs."""
    present = set(names)
    outputs = {found[1] for found in map(_OUTPUT.fullmatch, names) if found}

    def skipped(folder: str) -> bool:
        page = _PAGE_ASSETS.fullmatch(folder)
        return folder in outputs or bool(page and {f"{page[1]}.html", f"{page[1]}.htm"} & present)

    kept = []
    for name in names:
        steps = name.split("/")
        folders = ("/".join(steps[:depth]) for depth in range(1, len(steps)))
        if not any(map(is_hidden, steps)) and not any(map(skipped, folders)):
            kept.append(name)
    return kept
