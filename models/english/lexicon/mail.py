"""What mail programs and their users put around a message."""

import re

REPLY = re.compile(r"(?i)\s*(?:\[[^\]]*\] *)?(?:re|aw|sv|antw) *:")
FORWARD = re.compile(r"(?i)\s*(?:\[[^\]]*\] *)?fwd? *:")
FORWARDED = re.compile(
    r"(?im)^[> ]*(?:-{2,} ?Forwarded (?:message|by) ?.*|Begin forwarded message:) *$"
)
ORIGINAL = re.compile(r"(?im)^ *-{2,} ?Original message ?-{2,} *$")
# The headers above an earlier message. Outlook writes them in its user's language.
_ORIGIN = "From|Von|De|Van|Subject|Betreff|Objet|Asunto|Onderwerp"
_SENT = "Sent|Gesendet|Envoyé|Enviado(?: el)?|Verzonden"
FIELDS = f"{_ORIGIN}|{_SENT}|Date|Datum|To|An|À|Para|Aan|(?i:b?cc)|Reply-To|Importance|Attachments"
ORIGIN = re.compile(rf"(?:{_ORIGIN}) ?:")
SENT = re.compile(rf"(?:{_SENT}) ?:|@")
# The line that a mail program puts above a quoted message. A long one is wrapped.
ATTRIBUTION = re.compile(
    r"^ *(?:On (?=.{0,200}\d).{0,200}+(?<![.!?])\n)?(?:.{1,300} )?(?:wrote|writes): *$"
    r"|^(?=.{0,200}\d:\d\d).{0,300}(?:<\S+@\S+>"
    r"|\b(?:schrieb|schreef|écrit|escribió)\b.{0,99}) ?: *$",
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
# One that no person would type: the date comes first, and then only a time and a name or address.
DATED_ATTRIBUTION = re.compile(
    r"On (?:[A-Z][a-z]+\.?,? ){0,2}\d(?=.*(?:\d:\d\d|@))"
    r"(?:.*<.*@.*>|(?:(?! (?!(?:at|[ap]\.?m|via|de|van|von)\b)[a-z]+ ).)*) wrote:"
)
# A sentence that leads into a quotation, as in "In her report the surveyor wrote:".
CITATION = re.compile(
    r"(?m)^(?!.*@)(?=.* [a-z]+ [a-z]+ [^.\n]{0,99}wrote:).* wrote: *\n+(?:>.*\n?)+"
)
SMALL_PRINT = re.compile(
    r"(?i)recipient|addressee|in error|sender|virus|liabilit|registered|this (?:e-?mail|message)"
)
POSTSCRIPT = re.compile(r"(?m)^(?=P\.?S\b)")
# What stands above a mailing list's footer and attachments, and a message's digital signature.
LIST_FOOTER = re.compile(
    r"(?m)^(?:_{20,}\n.* mailing list\b.*|-+ next part -+|-+BEGIN PGP SIGNATURE-+)$"
)
