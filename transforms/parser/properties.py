"""What CoreNLP is asked to do, and the limits of what it is given."""

CORENLP_VERSION = "4.5.10"

# Stored parses are reused only under the same version. Raise the last number with any change in
# this package that can alter a parse or a sentence boundary.
PARSER_VERSION = f"corenlp-{CORENLP_VERSION}-sr.1"

URL_VARIABLE = "TREEPRESS_CORENLP_URL"

# The parser's time and memory grow faster than a sentence's length. Punctuation marks count as
# words here, and a run of white space as one character.
MAX_SENTENCE_CHARS = 4000
MAX_SENTENCE_WORDS = 400

REQUEST_SECONDS = 60.0

# Named as in the stock model jars, so that any server with those on its class path finds them.
TAGGER = "edu/stanford/nlp/models/pos-tagger/english-left3words-distsim.tagger"
ENTITY_MODEL = "edu/stanford/nlp/models/ner/english.all.3class.distsim.crf.ser.gz"
PARSER_MODEL = "edu/stanford/nlp/models/srparser/englishSR.ser.gz"

_TOKENS = {
    "outputFormat": "json",
    # Offsets count UTF-16 units otherwise.
    "tokenize.codepoint": "true",
    # The models learned `` and '' for quotes, and a straight apostrophe.
    "tokenize.options": "splitHyphenated=false,splitForwardSlash=false,quotes=latex",
}

SEGMENT_PROPERTIES = {
    **_TOKENS,
    "annotators": "tokenize",
    "ssplit.newlineIsSentenceBreak": "always",
}

PARSE_PROPERTIES = {
    **_TOKENS,
    "annotators": "tokenize,pos,lemma,ner,parse",
    "ssplit.isOneSentence": "true",
    "pos.model": TAGGER,
    "ner.model": ENTITY_MODEL,
    "ner.applyNumericClassifiers": "false",
    "ner.useSUTime": "false",
    "ner.applyFineGrained": "false",
    "ner.buildEntityMentions": "false",
    "parse.model": PARSER_MODEL,
    "parse.originalDependencies": "true",
}
