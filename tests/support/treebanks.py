"""Small gold corpora, written for the tests."""

# Each word is form/UPOS/head/relation. `+` marks a finite verb, and `_` no space after the word.
SENTENCES = [
    "The/DET/2/det bridge_/NOUN/9/nsubj ,/PUNCT/5/punct which/PRON/5/nsubj "
    "opened/VERB+/2/acl:relcl in/ADP/7/case 1932_/NUM/5/obl ,/PUNCT/5/punct "
    "carries/VERB+/0/root trains_/NOUN/9/obj ./PUNCT/9/punct",
    "Lisbon_/PROPN/8/nsubj ,/PUNCT/4/punct the/DET/4/det capital/NOUN/1/appos of/ADP/6/case "
    "Portugal_/PROPN/4/nmod ,/PUNCT/4/punct lies/VERB+/0/root west_/ADV/8/advmod ./PUNCT/8/punct",
    "The/DET/2/det pipes/NOUN/7/nsubj made/VERB/2/acl of/ADP/5/case lead/NOUN/3/obl "
    "are/AUX+/7/cop old_/ADJ/0/root ./PUNCT/7/punct",
    "Zoë/PROPN/2/nsubj sells/VERB+/0/root apples_/NOUN/2/obj ./PUNCT/2/punct",
]

BRAT_TEXT = (
    "Zoë won 🎉 a prize.\n"
    "The bridge, which opened in 1932, carries trains.\n"
    "The pipes made of lead are old.\n"
)
BRAT_STANDOFF = (
    "T1\tPostModifier 31 51\twhich opened in 1932\n"
    "A1\tType T1 relative\n"
    "A2\tRestrictive T1 no\n"
    "T2\tPostModifier 79 91\tmade of lead\n"
    "A3\tType T2 verbal\n"
    "A4\tRestrictive T2 yes\n"
)


def conllu(sentences=SENTENCES):
    lines = []
    for sentence in sentences:
        lines.append(f"# sent_id = {len(lines)}")
        for number, word in enumerate(sentence.split(), 1):
            form, tag, head, relation = word.split("/")
            features = "VerbForm=Fin" if tag.endswith("+") else "_"
            misc = "SpaceAfter=No" if form.endswith("_") else "_"
            fields = [form.rstrip("_"), "_", tag.rstrip("+"), "_", features, head, relation]
            lines.append("\t".join([str(number), *fields, "_", misc]))
        lines.append("")
    return "\n".join(lines) + "\n"
