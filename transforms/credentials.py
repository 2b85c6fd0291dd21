"""Takes passwords, keys and tokens out of addresses, before those are stored or shown."""

import hashlib
import re
from urllib.parse import quote, unquote

# On the web a user's name alone is a token. In other stores it may name a container.
_CREDENTIALS = re.compile(
    r"(?<=://)[^/?#:\s]*:(?!\d+[?#\s])[^/\n]*@|(?:(?<=http://)|(?<=https://))[^/?#\s]*@", re.I
)
# A feed's relative guid follows a "#".
_ADDRESS = re.compile(r"""(?:://|#)[^\s"<>]+""")
_PARAMETER = re.compile(r"([?&;#])([\w.%\[\]-]+)=((?:[^?&#;']|;(?![\w-]+=)|'(?=\w))*)")
_SECRET = re.compile(
    r".*(?:token|secret|password|passwd|passcode|signature|credentials?|sess(?:ion)?id|jwt)"
    r"|.*(?:api|app|access|auth|client|consumer|feed|license|private|rss|secret|subscription|user)"
    r"key(?:id)?|key|auth|authorization|appid|bearer|hmac|pass|pwd?|session|sig"
)


def without_secrets(text: str) -> str:
    """`text`, with no credentials in the URLs that it holds. Other parameters stay."""
    if "@" in text:
        text = _CREDENTIALS.sub("", text)
    return _ADDRESS.sub(lambda found: _without_parameters(found[0]), text) if "=" in text else text


def _without_parameters(address: str) -> str:
    # What opened a parameter that has gone, for the next one to take over.
    opening = ""

    def cleaned(found: re.Match[str]) -> str:
        nonlocal opening
        mark, name, value = found.groups()
        mark, opening = opening if opening and mark == "&" else mark, ""
        name_alone = re.sub(r"[\W_]", "", unquote(name)).lower()
        # `key=7` names a record.
        if _SECRET.fullmatch(name_alone) and not (name_alone == "key" and value.isdecimal()):
            opening = mark
            return ""
        # A redirect carries a whole address, which may hold secrets of its own.
        if "://" in (inner := unquote(value)) and len(address) > len(inner) < 2048:
            bare = without_secrets(inner)
            value = value if bare == inner else quote(bare, safe="")
        return f"{mark}{name}={value}"

    return _PARAMETER.sub(cleaned, address)


class PublicIds:
    """Cleans the ids of one source. Those that differ only in their secrets stay apart."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def of(self, doc_id: str, content: str) -> str:
        """`doc_id` without secrets, and with a digest of `content` if another has become that."""
        bare = without_secrets(doc_id)
        if bare == doc_id or self._first.setdefault(bare, doc_id) == doc_id:
            return bare
        return f"{bare}~{short_digest(content)}"


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
