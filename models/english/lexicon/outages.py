"""What a site says in place of the page that was asked for."""

import re

INTERSTITIAL = re.compile(
    r"\bchecking (?:your browser|if the site connection)|\benable (?:javascript|js|cookies)\b"
    r"|\bverif\w+ (?:that )?you(?: are|['’]re) (?:a )?(?:human|not a (?:ro)?bot)"
    r"|\b(?:this|our) (?:(?:web)?site|page|server) is (?:\w+ly )?"
    r"(?:unavailable|offline|down|under(?:going)? (?:\w+ )?maintenance)"
    r"|\bwe(?:['’]ll| will| should) be back (?:soon|shortly|online)\b"
    r"|\bplease (?:try again (?:later|in a)|complete the (?:security check|captcha))",
    re.IGNORECASE,
)
INTERSTITIAL_TITLE = re.compile(
    r"(?:(?:error )?[45]\d\d\W+)?(?:just a moment|access denied|forbidden|(?:page )?not found"
    r"|too many requests|bad gateway|gateway time-?out|internal server error"
    r"|(?:service|site) (?:temporarily )?unavailable"
    r"|(?:site )?(?:down for |under |scheduled )?maintenance(?: mode)?)\W*",
    re.IGNORECASE,
)
# Either is common in stories too, so they count only against a page that has replaced another.
OUTAGE = re.compile(
    r"\b(?:maintenance|unavailable|offline|blocked|denied|error|captcha|browser|cookies|javascript"
    r"|not found|too many requests|(?:sign|log) in|subscribers?|upgrad\w+|redirect\w*)\b",
    re.IGNORECASE,
)
TO_THE_READER = re.compile(r"\b(?:we|our|your?|please|sorry)\b", re.IGNORECASE)
