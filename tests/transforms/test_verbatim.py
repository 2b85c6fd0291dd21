"""Code and tables go through the jobs as they were written."""

import treepress
from treepress.models.records import Document
from treepress.transforms.rows import document_of, document_row
from treepress.transforms.work.segment import Segment

CODE = "```sh\necho 'The pier, which was built in 1894, has very badly collapsed.'\n\n\tls  -l\n```"
TABLE = "| Pier | Fate |\n|---|---|\n| North | The pier, which is very old, has collapsed. |"
TEXT = f"The pier, which was built in 1894, has collapsed.\n\n{CODE}\n\n{TABLE}"


def test_compress_and_simplify_change_the_prose_alone():
    for (text,) in treepress.compress(TEXT, rate=0.5).by_text, treepress.simplify(TEXT).by_text:
        assert text.startswith("The pier has collapsed.")
        assert text.endswith(f"\n\n{CODE}\n\n{TABLE}")


def test_a_document_with_no_blocks_is_laid_out_and_its_blocks_are_stored():
    (found,) = Segment(sentence_per_line=False).apply(Document("t", "a", "a", TEXT))
    assert [each.text for each in found.sentences if each.as_written] == [CODE, *TABLE.split("\n")]
    assert [block.kind for block in found.document.blocks] == ["paragraph", "code", "table"]
    assert document_of(document_row(found.document)) == found.document
