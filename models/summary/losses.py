"""What a line loses by a cut that leaves it sound.

Concepts favour what a topic says often, so left to them a line would keep its familiar frame and
lose the particulars that are its point. Here each particular has a price.
"""

import numpy as np
from numpy.typing import NDArray

from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.lexicon.times import DAY_PARTS, DAYS
from treepress.models.english.reading import Reading

# In words of a salient sentence: for a noun, verb or number, for a word of a name, and for an
# adjective or adverb, as in "fatally shot" or "prior attacks".
WORD_LOSS, NAME_LOSS, QUALIFIER_LOSS = 1.5, 2.0, 2.0
# For a time that the other lines do not share, for one item of a list, and for who says so. Each
# may mislead.
GRAVE_LOSS = 8.0
# A phrase between commas was written so that the sentence stands without it. One that ends the
# sentence is more often its point, and one after a colon always.
ASIDE_SHARE, ENDING_SHARE = 0.02, 0.25
# For any word of a long document outside an aside. The judge learnt from news, and cannot tell
# "quadratic programming" from "careful programming".
LONG_LOSS = 6.0


def losses(s: Reading, unwanted: set[int], dated: bool, long: bool) -> NDArray[np.float64]:
    """For each two positions, the loss of all between them. The words count from 1.

    If the topic is `dated`, its documents are of different days, and a weekday says which is meant.
    If it is `long`, it is made of papers, manuals or essays.
    """
    worths, grave = [0.0], [0.0]
    for word in s.words:
        telling = s.tags[word][0] in "NVC" and s.tags[word] != "CC" and word not in unwanted
        is_time = telling and s.is_time(word)
        shared = is_time and not dated and s.forms[word] in DAYS | DAY_PARTS
        said = shared and s.lemmas[s.governor(word)] in SPEECH_VERBS
        worth = 0 if said else telling * (NAME_LOSS if s.is_name(word) else WORD_LOSS)
        if s.tags[word][:2] in ("JJ", "RB") and word not in unwanted:
            worth = QUALIFIER_LOSS
        worths.append(LONG_LOSS * (word not in unwanted) if long else worth)
        dates = is_time and not shared and s.governor(word) == s.root
        frames = word == s.root or s.relations[word] == "parataxis"
        grave.append(GRAVE_LOSS * (dates or (frames and s.lemmas[word] in SPEECH_VERBS)))
    # Position p is followed by `opens[p]`, and position q is preceded by `closes[q]`.
    marks = [s.mark_before(word) if s.is_set_off(word) else "" for word in s.words[1:]]
    opens = np.array([True, *[mark not in ("", ":") for mark in marks], True, True])
    closes = np.array([True, True, *[bool(s.mark_after(word)) for word in s.words]])
    shares = np.full(len(closes), ASIDE_SHARE)
    shares[-1] = ENDING_SHARE
    lost = _between(worths) * np.where(opens[:, None] & closes, shares, 1) + _between(grave)
    for position, word in enumerate(s.words, 1):
        if s.relations[word] == "conj" and s.heads[word] >= 0 and not s.is_sentence(word):
            # The list has lost an item only where its first one stays.
            lost[s.words.index(s.heads[word]) + 1 : position, position + 1 :] += GRAVE_LOSS
    return np.asarray(lost)


def _between(values: list[float]) -> NDArray[np.float64]:
    through = np.cumsum([*values, 0])
    return np.asarray(np.maximum(np.append(0, through[:-1])[None, :] - through[:, None], 0))
