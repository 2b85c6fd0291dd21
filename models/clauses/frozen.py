"""The classes of words and tags that the features of a stored model read.

They belong to format 1, and are copies on purpose: a change to `english/lexicon` must not alter
what a model that someone has trained finds. To change one, raise `stored.FORMAT_VERSION`.
"""

NAMES = frozenset({"NNP", "NNPS"})
NOUNS = NAMES | {"NN", "NNS"}
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
VERBS = FINITE | {"VB", "VBN", "VBG"}

RELATIVE_WORDS = frozenset({"who", "whom", "whose", "which", "that", "where", "when", "whereby"})
CONJUNCTIONS = frozenset({"and", "but", "or"})
SUBORDINATORS = frozenset({"that", "what", "when", "where", "which", "while", "who"})

DASHES = frozenset({"-", "--", "---", "–", "—", "―", "−"})
QUOTES = frozenset({'"', "'", "“", "”", "‘", "’", "``", "''", "`", "«", "»"})
SEPARATORS = DASHES | {",", "(", "[", "{"}
