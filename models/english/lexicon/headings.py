"""The headings by which reports and papers say what a section is."""

from treepress.models.english.lexicon import words

OVERVIEWS = words("abstract summary overview synopsis conclusion conclusions concluding highlights")
"""A section with one of these in its heading sums up the whole."""
OPENINGS = words("introduction preface foreword about description purpose")
LISTS = words("references bibliography cited index footnotes endnotes")
"""A section so headed is no part of what the document says."""
FORMALITIES = words("""
    acknowledgements acknowledgments acknowledgement acknowledgment license licence copying
    copyright colophon
""")
"""Nor is one of these, in a long document."""
FIGURES = words("figure fig table chart exhibit listing algorithm plate equation eq")
"""With a number, these name something on the page that is not prose."""
DIVISIONS = words("section chapter appendix part page paragraph line")
WORKS = words("paper study article report chapter manual guide document book work thesis project")
"""After "this", a document speaks of itself."""
FIELDS = words("""
    note notes warning caution danger important tip hint example examples usage returns raises
    default type syntax see source sources photo image update related read title subject date time
    action actions decision decisions resolved agreed held present absent step pros cons todo
""")
"""Before a colon these say what follows, and not who says it."""
DESKS = words("""
    us uk eu ca au in world international national local europe asia africa americas edition home
    homepage news top latest breaking all stories headlines rss feed business markets politics
    sport sports science health technology tech opinion
""")
"""A name made of these alone is that of a news site's edition or section, and of no outlet."""
