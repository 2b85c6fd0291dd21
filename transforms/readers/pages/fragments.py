"""HTML that is a story and no more, as feeds and content systems give it."""

from treepress.transforms.readers.pages.furniture import (
    drop_furniture,
    without_notices,
    without_shortcodes,
)
from treepress.transforms.readers.pages.tree import keep_prose, paragraphs_of, parse_html
from treepress.transforms.readers.sources.failures import contained


@contained()
def fragment_paragraphs(fragment: str) -> list[str]:
    """The prose, without captions, credits and promotions."""
    tree = parse_html(without_shortcodes(fragment))
    keep_prose(tree)
    drop_furniture(tree)
    return without_notices(paragraphs_of(tree.body))
