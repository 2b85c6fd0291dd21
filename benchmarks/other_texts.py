"""Licences, manuals and abstracts from Debian 12's packages, which `apt-get download` fetches."""

import gzip
import html
import re
import subprocess
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "build" / "debian"
# For each source, its package and the names of its files.
SOURCES = {
    "licences.train": ("base-files", "Apache-2.0 Artistic CC0-1.0 GFDL-1.3 GPL-3 LGPL-2.1"),
    "licences.test": ("base-files", "MPL-2.0"),
    "manuals.train": ("debian-policy", "policy.txt.gz"),
    "manuals.test": ("debian-policy", "fhs-3.0.txt.gz"),
    "abstracts.test": ("python-biopython-doc", " ".join(f"pubmed{n}.xml.gz" for n in "124567")),
}
_ABSTRACT = re.compile(r"<AbstractText[^>]*>(.*?)</AbstractText>", re.DOTALL)


def paragraphs(source):
    """Each on one line, by its file's name and its number there."""
    package, names = SOURCES[source]
    found = {}
    for name in names.split():
        content = min(unpacked(package).rglob(name)).read_bytes()
        text = (gzip.decompress(content) if name.endswith(".gz") else content).decode()
        if ".xml" in name:
            parts = [html.unescape(re.sub("<.*?>", "", part)) for part in _ABSTRACT.findall(text)]
        else:
            parts = re.split(r"\n\s*\n", text)
        found |= {f"{name}.{number}": " ".join(part.split()) for number, part in enumerate(parts)}
    return found


def unpacked(package):
    folder = FOLDER / package
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "--extract", next(folder.glob("*.deb")), folder], check=True)
    return folder
