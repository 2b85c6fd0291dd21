"""What publishers put around a story. What "may be" one is no cause to delete."""

import re

LONGEST_NOTICE = 350
_PICTURE = r"(?:file |main |featured? |lead )?(?:photo(?:graph)?|picture|image|illustration)s?"
_OF_A_PICTURE = re.compile("photo|picture|image|illustration|credit")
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
# Each pattern below that is searched for opens on a space or a mark, which keeps the search quick.
_OPENS_AS_NOTICE = re.compile(
    r"""
      (?:By|BY|From)\s[A-ZÀ-Þ][\w.'’-]*(?:\s(?:[A-ZÀ-Þ][\w.'’-]*|and|in|for|de|van),?){1,8}\.?$
    | (?i:\W*(?:(?:file\s)?photo(?:graph)?s?|pictures?|images?|videos?|captions?|credits?
        |graphics?|advertisement|(?:image|media)\s(?:caption|source|copyright))
        (?:\s?[:|]|\s[-_—–]|(?<=caption),|\s(?:by|courtesy)\b))
    | (?:Distributed\sby|Pictured|Story\s[Hh]ighlights|Rough\s[Cc]ut|Continue\sreading)\b
    | (?:(?:First|Last)\s)?(?i:published|updated|modified|posted):?(?:\s(?:on|at|[A-Z]\w*|[ap]\.?m)
        |[\s\d:.,/-])*+$(?<!ed\.)
    """,
    re.VERBOSE,
)
_HOLDS_NOTICE = re.compile(
    r"""[ (/©](?:(?<=©)|(?:click|tap)\shere\b|all\srights\sreserved|copyright\s(?:\(c\)\s)?\d{4}
    |contributed\s(?:reporting|to\sthis\s(?:report|story|article))|additional\sreporting\sby|editing\sby\s.*\)|(?<=\()reporting\sby
    |our\s(?:free\s|daily\s|weekly\s)*newsletter|file\s(?:photo|picture)\b|(?:ap|afp|reuters)\sphoto\b
    |getty\simages|story\scan\send\shere|optional\s(?:trim|add)\b|news\sservice\sclients
    |pictured(?<=[,(].{8})[\w\s]{0,12}[,)]|pictured(?<=,\s.{8})[\w\s]{0,12}[,)])""",
    re.VERBOSE,
)
_POINTS_AT_PICTURE = re.compile(
    r"[,(]\s?(?:(?:far |second from )?(?:left|right|cent(?:er|re))|[LRC])[,)]"
)
_ENDS_ON_NAME = re.compile(r"\b[A-Z]\w+ [A-Z]\w+ ?$")
# These are notices in the news, and may be the point of a note or the answer to a question.
_DOUBTFUL = re.compile(
    r"""\W*(?:sources?|related|watch|listen|editor['’]?s['’]?\snote|eds?|note|correction|contact)
        (?:\s?[:|]|\s[-_—–])|\s(?:subscribe|sign\sup|share\sthis)\b""",
    re.VERBOSE,
)
_HOLDS_DOUBTFUL = re.compile(
    r"""[ (](?:(?:click|tap)\s(?:on\sthe|the\slink|to)\b|can\sbe\sreached\sat|our\sprivacy\spolicy
    |(?:we|site|website)\suses?\scookies|for\smore\s(?:information|news|stories|details)
    |this\s(?:article|story|material)\s(?:was|has|is|may|first|originally|features)\b)""",
    re.VERBOSE,
)
# What a site says of itself, above or below its story.
_OF_THE_SITE = re.compile(
    r"""[ ](?:(?:we|site|website)(?:\sand\sour\spartners)?\s(?:also\s)?uses?\scookies
    |our\s(?:use\sof\scookies|cookies?\s(?:policy|settings|notice))|accept\sall\scookies
    |your\scookie\s(?:settings|preferences)|by\scontinuing\sto\s(?:use|browse)\s(?:this|our|the\ssite)
    |your\s(?:browser|device)\s(?:does\snot\ssupport|is\s(?:not\s|un|no\slonger\s)supported)
    |playback\sis\s(?:not\s|un)supported|please\s(?:enable|turn\son)\sjavascript
    |please\s(?:disable|turn\soff)\syour\sad|already\s(?:a\ssubscriber|have\san\saccount)\?
    |to\scontinue\sreading[,\s]+(?:this|please|sub|log|sign)|we\swelcome\s(?:your\s)?comments
    |views\sexpressed\sin\s(?:the\scomments|this\sarticle)|(?:know|us)\sin\sthe\scomments
    |(?:discussion\sis|comments\sare)\s(?:now\s)?closed|we\smay\searn\san?\s(?:\w+\s)?commission)""",
    re.VERBOSE,
)
_NAME = r"[A-ZÀ-Þ][\w.'’-]*"
_NEWSROOM = r"(?:Staff(?:[ ](?:Writer|Reporter))?|Correspondent|Reporter|Editor|Writer)s?"
# What a scraped page runs into the story's first words.
BYLINE = re.compile(
    rf"""(?:
        By[ ](?:the[ ])?(?:{_NAME},?[ ]){{1,6}}{_NEWSROOM}  # By Ann Lee, Staff Writer
      | (?:By[ ])?{_NAME}[ ]{_NAME}[ ][A-Z]{{2,4}}[ ]  # Ann Lee ABC News, Lima
        (?:News,[ ]{_NAME}|(?:{_NAME}[ ]){{0,2}}{_NEWSROOM})
      # Friday 1 May 2005 13.03 BST
      | [^.]{{0,250}}?[ ]\d{{4}},?[ ]\d\d?[:.]\d\d(?:[ ]?[ap]m)?[ ][A-Z]{{1,2}}[SMDT][TC]
      # A video's title, length and day
      | [^.]{{0,120}}?[ ]\(\d\d?:\d\d\)[ ]\w{{3,9}}\.?[ ]\d\d?[ ]?[-–—]
    )[ ]?(?=[A-Z"“])(?<![A-Za-z])""",
    re.VERBOSE,
)
# An entry of a bibliography. "Lee, J., dissenting" is a judge.
REFERENCE = re.compile(
    r"\[[A-Za-z+]{0,8}\d+\]\s+[A-Z]|(?:\d+\.\s+)?[A-ZÀ-Þ][\w.'’-]*,\s(?:[A-Z]\.[\s-]?)+"
    r"(?:,(?! [a-z]{4})|\s?&|\s?and\b|\s?\(\d{4})"
)
_POSING = re.compile(
    r"(?:[A-Z]\w+,?|man|worker|officer|protester) (?:speak|wave|attend|arrive|pose|gesture|stand"
    r"|walk|listen|greet|celebrate|shake|smile|react|inspect|chant|flashe|crosse)s "
    r"|s (?:wave|attend|pose|gather|march|celebrate|chant|flash|queue|shake|carry|inspect) "
    r"| (?:is|are) (?:seen|shown) (?!as|to|by)"
)
_REPORTING = re.compile(
    r" (?:said|says?|told|was|were|ha[sd]|have|will|would|[cw]ould|can|may|must|that|if|but"
    r"|(?:is|are)(?! seen| shown)|[a-z]{3,}ed (?:the|a|an|on|in|to))\b|[\"“]"
)
_SCENE = re.compile(
    r" (?:during|outside|as (?:he|she|they)|(?:at|in|near|after) (?:an?|the|[A-Z]))"
)
DATED = re.compile(r" (?:[A-Z][a-z]+day|[A-Z][a-z]{2,8}\.? \d\d?(?:, \d{4})?)\.$")


def is_caption(paragraph: str) -> bool:
    """Whether a paragraph is short, and closes on a picture's credit."""
    if len(paragraph) > LONGEST_NOTICE or not _OF_A_PICTURE.search(paragraph.lower()):
        return False
    found = CREDIT.search(paragraph)
    return bool(found and _OF_A_PICTURE.search(found[0].lower()))


def is_notice(sentence: str) -> bool:
    """Whether a sentence is a byline, a credit, a promotion or the like."""
    pointer = _POINTS_AT_PICTURE.search(sentence)
    return bool(
        _OPENS_AS_NOTICE.match(sentence)
        or _HOLDS_NOTICE.search(f" {sentence.lower()}")
        or PROMOTION.match(sentence)
        or (pointer and _ENDS_ON_NAME.search(sentence, 0, pointer.start()))
    )


def may_be_notice(sentence: str) -> bool:
    lower = f" {sentence.lower()}"
    is_doubtful = _DOUBTFUL.match(lower) or _HOLDS_DOUBTFUL.search(lower)
    return bool(is_doubtful or _POINTS_AT_PICTURE.search(lower))


def is_site_notice(paragraph: str) -> bool:
    """Whether a paragraph is short, and about cookies, comments, subscriptions or the browser."""
    return len(paragraph) <= LONGEST_NOTICE and bool(_OF_THE_SITE.search(f" {paragraph.lower()}"))


def describes_picture(sentence: str) -> bool:
    """Whether a sentence only says, in the present tense, who is to be seen doing what."""
    is_scene = len(sentence) <= LONGEST_NOTICE and not _REPORTING.search(sentence)
    return bool(is_scene and _SCENE.search(sentence) and _POSING.search(sentence))
