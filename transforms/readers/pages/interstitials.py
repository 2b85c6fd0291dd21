"""What a site serves in place of a page, with the status 200: a check, an outage or a refusal."""

import re

from treepress.models.english.lexicon.outages import INTERSTITIAL, INTERSTITIAL_TITLE
from treepress.models.errors import UnusableInputError
from treepress.models.records import count_words
from treepress.transforms.readers.plain.article import Article

LONGEST_INTERSTITIAL = 150
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”')


def refuse_interstitial(page: Article) -> Article:
    """`page`, unless it is short, has no date, and says in its own voice that the site is shut."""
    if page.date or count_words(page.text) > LONGEST_INTERSTITIAL:
        return page
    title = page.title or page.text.partition("\n")[0]
    words = own_words(f"{page.title or ''}\n{page.text}")
    if found := INTERSTITIAL_TITLE.fullmatch(title) or INTERSTITIAL.search(words):
        raise UnusableInputError(
            f"the page is a site's notice ({found[0]!r}), and no story; "
            "fetch it again, or pass --format html to keep it"
        )
    return page


def own_words(text: str) -> str:
    """`text` without what it quotes."""
    return _QUOTATION.sub(" ", text)
