"""What publishers put around a story. But for `DOUBTFUL`, each is sure enough to delete by."""

import re

LONGEST_NOTICE = 350
_PICTURE = r"(?:file |main |featured? |lead )?(?:photo(?:graph)?|picture|image|illustration)s?"
_CALL = (
    r"subscribe (?:to|now|today|here|for)|(?:click|tap) here"
    r"|sign up (?:now|today|here|(?:for|to) (?:our|get|receive|free))"
    r"|sign up (?:for|to) [^.]{0,60}(?:newsletters?|e-?mails?|alerts|briefing|inbox)"
    r"|(?:(?:like|find|join) (?:us|me)|(?:follow|reach) [^.]{1,60}) (?:on|at) "
    r"(?:twitter|x|facebook|instagram|youtube|linkedin|tiktok|bluesky|threads|whatsapp|@\w+)"
    r"|follow (?:us\b|@\w+|.{1,40} coverage)|download (?:our|the [\w ]{1,30}) app"
    r"|share (?:this(?= (?:article|story|post|page|on)|\W*$)|it with a friend)"
    r"|support (?:our|independent|local) journalism"
)

# "Photo: Lio Marsh", alone or at the end of its caption.
CREDIT = re.compile(
    rf"(?:^|[.!?|/] ?|[(\[])(?i:(?:{_PICTURE}(?: credits?| source)?|credits?) ?[:©]"
    rf"|{_PICTURE} (?:by|via|courtesy(?: of)?) (?=(?-i:[A-Z])))(?:[^.]|\b\w\.|\.\w){{1,80}}\.?$"
    r"|\([^()]*(?:\b(?:AP|AFP|PA|Reuters) [Pp]hoto|Getty Images)[^()]*\)$|/ ?Getty Images$"
    r"|^(?i:©|copyright (?:©|\(c\)|.{0,30}\d{4}(?!.* [a-z]+ [a-z]+ [a-z]+ )))"
    r"|(?i:all rights reserved)(?:\.|$)"
    r"|(?i: contributed (?:reporting )?to this (?:report|story|article))"
    r"|^\(?(?i:(?:additional )?reporting|writing|editing) by [A-Z].*(?:;|\)$)"
)
PROMOTION = re.compile(
    r"[\[(>»*• ]*(?:"
    r"(?:related(?: \w+)?|(?:read|see) (?:also|more|next)|also(?: read| see)?|watch(?: now)?"
    r"|don['’]t miss|recommended|you (?:may|might) also like|sign up|subscribe) ?[:|]"
    rf"|(?:(?:like|enjoy(?:ed)?|want|love) [^.?]{{1,60}}\? |please )?(?:{_CALL})\b"
    r"|[^\"“”]*[.?!] (?:click here|subscribe (?:now|today)|sign up (?:for|to) our)\b"
    r"|(?:advertisement|sponsored(?: content)?|\d* ?comments|read more|continue reading"
    r"|(?:story|article) continues(?: below| after)?(?: this| the)?(?: ad(?:vert)?\w*)?)\W*$"
    r"|the post .+ (?:appeared first|first appeared) on "
    r"|view (?:this \w+|it) (?:in (?:your|a) browser|online)|unsubscribe\b"
    r"|you(?: are|['’]re)? receiv\w+ this (?:e-?mail|message|newsletter)"
    r")",
    re.IGNORECASE,
)
# A byline, caption or notice in one sentence, wherever it stands in its paragraph.
NOTICE = re.compile(
    r"""
      ^(?:By|BY|From)\s[A-ZÀ-Þ][\w.'’-]*
        (?:\s(?:[A-ZÀ-Þ][\w.'’-]*|and|in|for|de|van),?){1,8}\.?$
    | (?i:^\W*(?:(?:file\s)?photo(?:graph)?s?|pictures?|images?|videos?|captions?|credits?
        |graphics?|advertisement)(?:\s?[:|]|\s[-_—–]|\s(?:by|courtesy)\b))
    | (?i:\b(?:click|tap)\shere\b|\ball\srights\sreserved\b|\bcopyright\s(?:\(c\)\s)?\d{4}
        |\bcontributed\s(?:reporting|to\sthis\s(?:report|story|article))\b
        |\b(?:additional\sreporting|editing)\sby\s(?-i:[A-Z])
        |\bour\s(?:free\s|daily\s|weekly\s)*newsletter\b|\bfile\s(?:photo|picture)\b
        |\b(?:AP|AFP|Reuters)\sphoto\b|\bgetty\simages\b|\bstory\scan\send\shere\b
        |\boptional\s(?:trim|add)\b|\bnews\sservice\sclients\b)
    | ^(?:Distributed\sby|Pictured)\b|[,(]\s?pictured[\w\s]{0,12}[,)]
    | \b[A-Z]\w+\s[A-Z]\w+\s?[,(]\s?
        (?:(?:far\s|second\sfrom\s)?(?:left|right|cent(?:er|re))|[LRC])[,)]
    | ©
    """,
    re.VERBOSE,
)
# These are notices in the news, and may be the point of a note or the answer to a question.
DOUBTFUL = re.compile(
    r"""
      ^\W*(?:sources?|related|watch|listen|editor['’]?s['’]?\snote|eds?|note|correction|contact)
        (?:\s?[:|]|\s[-_—–])
    | ^(?:subscribe|sign\sup|share\sthis)\b|\b(?:click|tap)\s(?:on\sthe|the\slink|to)\b
    | \breporting\sby\s(?-i:[A-Z])|\bcan\sbe\sreached\sat\b|\bour\sprivacy\spolicy\b
    | \b(?:we|site|website)\suses?\scookies\b|\bfor\smore\s(?:information|news|stories|details)\b
    | \bthis\s(?:article|story|material)\s(?:was|has|is|may|first|originally|features)\b
    | [,(]\s?(?:left|right|cent(?:er|re))[,)]
    """,
    re.VERBOSE | re.IGNORECASE,
)

# The line that a mail program puts above a quoted message. A long one is wrapped.
ATTRIBUTION = re.compile(
    r"^ *(?:On (?=.{0,200}\d).{0,200}+(?<![.!?])\n)?(?:.{1,300} )?(?:wrote|writes): *$",
    re.MULTILINE,
)
SIGN_OFF = re.compile(
    r"(?i:(?:(?:with )?(?:best|kind(?:est)?|warm(?:est)?|many) )?(?:regards|wishes|thanks)"
    r"|thanks (?:again|in advance|(?:and|&) regards)|thank you|(?:all the )?best|cheers|warmly"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|(?:sincerely )?yours|respectfully)"
    r"(?:[,.!]?|, [A-Z]\w+(?: [A-Z]\w+)?)"
)
SENT_FROM = re.compile(
    r"^ *(?:Sent (?:from|via|with) (?:my |Mail for|Outlook|Yahoo|Proton|Gmail)|Get Outlook for )"
    r".{0,60}$",
    re.MULTILINE,
)
CONFIDENTIALITY = re.compile(
    r"^\W{0,5}(?:confidentiality notice\b|(?:(?:disclaimer|notice): )?(?:the information "
    r"(?:contained )?in )?this (?:e-?mail|message|communication)\b[^.]{0,120}"
    r"\b(?:confidential|privileged|intended (?:only|solely)))",
    re.MULTILINE | re.IGNORECASE,
)


def is_caption(paragraph: str) -> bool:
    """Whether a paragraph is short, and closes on a picture's credit."""
    found = len(paragraph) <= LONGEST_NOTICE and CREDIT.search(paragraph)
    return bool(found and re.search(f"(?i){_PICTURE}|credit", found[0]))
