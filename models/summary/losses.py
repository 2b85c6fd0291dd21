"""What a line loses by a cut that leaves it sound.

Concepts favour what a topic says often, so left to them a line would keep its familiar frame and
lose the particulars that are its point. Here each particular has a price.
"""

import numpy as np
from numpy.typing import NDArray

from treepress.models.english.lexicon.meaning import SPEECH_VERBS
from treepress.models.english.reading import Reading

# In words of a salient sentence: for a noun, verb or number, for a word of a name, and for a time.
WORD_LOSS, NAME_LOSS, TIME_LOSS = 0.7, 1.5, 4.0
# A phrase between commas was written so that the sentence stands without it.
ASIDE_SHARE = 0.05


def losses(s: Reading, unwanted: set[int], dated: bool) -> NDArray[np.float64]:
    """For each two positions, the loss of all between them. The words count from 1.

    If the topic is `dated`, its documents are of different days, and a time says which is meant.
    """
    worths, times = [0.0], [0.0]
    for word in s.words:
        telling = s.tags[word][0] in "NVC" and s.tags[word] != "CC" and word not in unwanted
        is_time = telling and s.is_time(word)
        said = s.lemmas[s.governor(word)] in SPEECH_VERBS and not dated
        worths.append(
            0 if said and is_time else telling * (NAME_LOSS if s.is_name(word) else WORD_LOSS)
        )
        times.append(TIME_LOSS * (is_time and dated and s.governor(word) == s.root))
    opens = np.array([True, *[s.is_set_off(word) for word in s.words[1:]], True])
    closes = np.array([True, *[bool(s.mark_after(word)) for word in s.words]])
    # Position p is followed by `opens[p]`, and position q is preceded by `closes[q - 1]`.
    aside = np.append(opens, True)[:, None] & np.append(True, closes)[None, :]
    return _between(worths) * np.where(aside, ASIDE_SHARE, 1) + _between(times)


def _between(values: list[float]) -> NDArray[np.float64]:
    through = np.cumsum([*values, 0])
    return np.asarray(np.maximum(np.append(0, through[:-1])[None, :] - through[:, None], 0))
