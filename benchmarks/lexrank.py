"""sumy's LexRank on treepress's own sentences, as a baseline for the other benchmarks."""

import re

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words


class Words:
    """Stands in for sumy's tokenizer, which needs a download."""

    def to_words(self, sentence):
        return tuple(re.findall(r"[^\W\d_][\w'-]*", sentence))


def lexrank(texts, words):
    """The best-ranked sentences, with the last one cut at the budget."""
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    ranked = []

    def keep_ranking(infos):
        ranked.extend(str(info.sentence) for info in infos)
        return infos

    summarizer(
        ObjectDocumentModel([Paragraph([Sentence(t, Words()) for t in texts])]), keep_ranking
    )
    return " ".join(" ".join(dict.fromkeys(ranked)).split()[:words])
