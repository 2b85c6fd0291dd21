"""What CoreNLP is asked to do."""

CORENLP_VERSION = "4.5.10"

# Stored parses are reused only under the same version. Raise the last number with any change in
# this package that can alter a parse.
PARSER_VERSION = f"corenlp-{CORENLP_VERSION}-sr.2"

REQUEST_SECONDS = 60.0

# Named as in the stock model jars, so that any server with those on its class path finds them.
TAGGER = "edu/stanford/nlp/models/pos-tagger/english-left3words-distsim.tagger"
ENTITY_MODEL = "edu/stanford/nlp/models/ner/english.all.3class.distsim.crf.ser.gz"
PARSER_MODEL = "edu/stanford/nlp/models/srparser/englishSR.ser.gz"

PARSE_PROPERTIES = {
    "outputFormat": "json",
    # The text comes in our own tokens, so that both parsers have the same.
    "tokenize.whitespace": "true",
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
