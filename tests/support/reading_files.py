"""Reads files as a job does, without Beam."""

from collections import defaultdict

from treepress.models.records import Document, Reject
from treepress.transforms.readers.duplicates import duplicate_key, resolve_duplicates
from treepress.transforms.readers.reading import read_part
from treepress.transforms.readers.sources.listing import PART_BYTES, list_parts
from treepress.transforms.readers.sources.options import ReadOptions


def read(*inputs, part_bytes=PART_BYTES, **settings):
    """The documents and the rejects."""
    options = ReadOptions(**settings)
    records, groups = [], defaultdict(list)
    for part in list_parts([str(given) for given in inputs], options, part_bytes=part_bytes):
        for record in read_part(part, options):
            if isinstance(record, Reject):
                records.append(record)
            else:
                groups[duplicate_key(record, options)].append(record)
    for group in groups.values():
        records += resolve_duplicates(group, options)
    return (
        [record for record in records if isinstance(record, Document)],
        [record for record in records if isinstance(record, Reject)],
    )


def save(path, content):
    """Writes text as UTF-8 with its line ends untouched, or bytes as they are."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def only_document(path, content, **settings):
    documents, rejects = read(save(path, content), **settings)
    assert rejects == []
    (document,) = documents
    return document


def only_reason(path, content, **settings):
    documents, rejects = read(save(path, content), **settings)
    assert documents == []
    (reject,) = rejects
    return reject.reason


def kinds(document):
    """The kind and the text of each block."""
    return [(kind, document.text[start:end]) for start, end, kind in document.blocks]
