"""The headings by which papers, reports, opinions and minutes say what a section is."""

import re

from treepress.models.english.lexicon import words

OVERVIEWS = words("abstract summary overview synopsis conclusion conclusions concluding highlights")
"""A section with one of these in its heading sums up the whole."""
DECISIONS = words("""
    held holding holdings disposition judgment verdict ruling decision decisions decisions_made
    decisions_taken resolved resolutions agreed recommendation recommendations outcome outcomes
    key_findings main_findings action action_items action_points next_steps
""")
"""One of these says what was decided. Unlike "Abstract:", such a label is part of its sentence."""
OPENINGS = words("introduction preface foreword about description purpose")
BACKGROUNDS = words("""
    background history facts statement_of_facts statement_of_the_case related_work prior_work
    standard_of_review legal_standard decision_below ruling_below contentions submissions
""")
"""These tell what came before, or what others hold."""
LISTS = words("references bibliography cited index footnotes endnotes")
"""A section so headed is no part of what the document says."""
BESIDE_LISTS = words("and notes works literature sources")
FORMALITIES = words("""
    acknowledgements acknowledgments acknowledgement acknowledgment license licence copying
    copyright colophon present absent attendees attendance apologies adjournment call_to_order
    roll_call next_meeting date_of_next_meeting approval_of_minutes appearances
""")
"""Nor is one of these, in a long document."""
SEPARATE_OPINION = re.compile(
    r"(?i:dissent|concurrence|(?:dissenting|concurring|minority) (?:opinion|judgment|report))\W*$"
    r"|(?:[A-Z][\w.'’-]*,? ){0,5}?(?:(?:[A-Z]\.)?J\.|(?i:justice|judge|lord|lady)\b)"
    r"(?:(?!said|wrote).){0,200}?"
    r"[,(] ?(?i:(?:specially )?concurring|dissenting)(?: in [a-z ]{4,60})?\)?(?:[.:](?: |$)|$)"
)
COURTS_OPINION = re.compile(
    r"(?i:per curiam|opinion of the court)\W*$|.{0,60} delivered the opinion of the [Cc]ourt\."
)
DECIDING = re.compile(
    r"""(?:[^"“`]{1,200}, (?:and |so )?)?"""
    r"(?:(?:[Ww]e|I would) (?:therefore |now |thus |\w+ly )?(?i:(?:hold|conclude) that"
    r"|(?:affirm|reverse|vacate)\b"
    r"|(?:allow|dismiss|grant|deny) the (?:appeal|petition))"
    r"|[Ii]t is (?:hereby|therefore) (?i:ordered)|[Ii]t was (?:\w+ly )?(?i:agreed|resolved) t"
    r"|(?:\w+ ){1,2}RESOLVED\b|(?:[Tt]he|His|Her|Their|So much of the) "
    r"(?:judgment|order|appeal|petition|conviction|sentence)s?\b[^.]{0,120} (?:is|are) (?:\w+ )?"
    r"(?i:affirmed|reversed|vacated|dismissed|allowed|granted|denied)\b)"
)
"""How a sentence opens in which a court or a meeting states its decision."""
AGREEING = re.compile(
    r"(?:[^.]{1,60}, )?(?:The )?(?:[A-Z]\w+ ){0,3}"
    r"(?i:(?:board|council|committee|meeting|panel|members|trustees) (?:\w+ly |also |then )?"
    r"(?:voted|resolved|agreed|decided)\b|motion (?:was )?(?:carried|passed))"
)
"""Likewise in minutes, though news has such sentences too."""
ANOTHERS_VIEW = re.compile(
    r"\b(?:(?:argue|contend|assert|insist|urge)(?:s|e?d)?|reasoned|[Aa]ccording to|['’]s view"
    r"|(?:said|submitted) (?:on behalf of|for the)|would have us"
    r"|(?:found|held|ruled|observed|concluded|thought) that"
    r"|(?:claim|submit|maintain|respond|counter|allege|say|suggest)(?:s|t?e?d)? that"
    r"|(?:argument|case|position|submission|theory) (?:is|was) that"
    r"|(?i:court|judge|tribunal|board|appeals|dissent) (?:\w+ )?"
    r"(?:held|found|ruled|concluded|determined|believed|thought|explained|took the view))\b"
)
"""What follows this in its paragraph may go on with that view, and no longer say whose it is."""
OWN_VIEW = re.compile(r"(?:But|However|Yet|The Court)\b|.*?\b(?:[Ww]e|[Oo]ur|I|[Mm]y)\b")
FIGURES = words("figure fig table chart exhibit listing algorithm plate equation eq")
"""With a number, these name something on the page that is not prose."""
CAPTION = re.compile(
    rf"(?i:{'|'.join(sorted(FIGURES))})\.?\s?[A-Z]?\d[\d.-]*[a-z]?"
    r"(?:[:.](?!\d)|(?:\s[-–—|])?\s[A-Z])"
)
UNLIKE_A_HEADING = re.compile(
    r"""^[^A-ZÀ-Þ\d]|^[\W\d]*$|[.!,;:…]["'”’)\] ]*$|^[^"“]*["”]$|: ["“]"""
    r"""|\]$|[=<>{}|_$#\n]|[a-z]{4}\. |\. \.|\.\.|\w\("""
    # An order, or a clause with its auxiliary, that only lacks its stop.
    r"|^(?:Do not|Don['’]t|Never|Always|Please) [a-z]"
    r"|^(?!Wh|How).*\b(?:is|are|was|were|has|have|had|must|should|said) (?:[a-z\d]|$)"
)
DIVISIONS = words("section chapter appendix part page paragraph line")
WORKS = words("""
    paper study article report chapter manual guide document book work thesis project act bill
    license licence agreement section court appeal
""")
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
