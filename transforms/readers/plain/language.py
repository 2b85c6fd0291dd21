"""Whether a text is plainly not English. Doubt counts as English."""

import functools
import re
from typing import Any

from treepress.models.errors import UnusableInputError

# Frequent in English and in no other language.
_ENGLISH = re.compile(
    r"\b(?:the|and|that|with|from|have|has|were|been|this|they|which|said|would|their|you|it"
    r"|about|against|because|being|could|during|his|into|its|says|she|should|there|these|through"
    r"|what|when|where|while|who)\b"
)
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 1000
_LEAST_WORDS = 4


def check_english(text: str) -> None:
    """Raises unless `text` may be English."""
    middle = max(_SAMPLE, len(text) // 2)
    end = max(middle + _SAMPLE, len(text) - _SAMPLE)
    sample = " ".join(text[start : start + _SAMPLE] for start in (0, middle, end))
    sample = sample.lower() if sample.isupper() else sample
    words = _WORD.findall(sample)
    # Most documents pass here, and their workers never load the model.
    if len(_ENGLISH.findall(sample.lower())) >= 0.06 * len(words):
        return
    letters = "".join(words)
    if sum(letter < "\u0250" for letter in letters) > len(letters) / 2:
        # Names say little about the language around them.
        common = [word for word in words if word.islower()]
        if len(set(common)) < _LEAST_WORDS - 1 or len(words) < _LEAST_WORDS:
            return
        if _chances(" ".join(common))["en"] > 0.02:
            return
    chances = _chances(sample)
    language = max(chances, key=chances.__getitem__)
    if chances["en"] < 0.01 and chances[language] > 0.3:
        raise UnusableInputError(
            f"the text is not English (it reads as {language!r}); "
            "translate it, or pass --any-language if it is English"
        )


def _chances(text: str) -> dict[str, float]:
    return dict(_identifier().rank(text))


@functools.cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
