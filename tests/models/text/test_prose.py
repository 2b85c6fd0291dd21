import pytest
from topics import article

from treepress.models.records import Article, Document
from treepress.models.text.prose import read_prose
from treepress.models.text.sections import Kind
from treepress.models.text.standing import Standing
from treepress.transforms.readers.plain.article import join_pieces
from treepress.transforms.readers.plain.paragraphs import lay_out
from treepress.transforms.work.segment import split_blocks

STORY = "A storm closed the harbour on Friday."


def standings(*sentences, joint="\n\n"):
    return [each.standing for each in read_prose(article(sentences, joint=joint))]


@pytest.mark.parametrize(
    "dateline",
    [
        "NORTHPORT (Wire) _ ",
        "NORTHPORT, March 12 (Xinhua) -- ",
        "NORTHPORT, March 12 (Xinhua) ",
        "Northport (AFP) - ",
        "(Reuters) - ",
        "LA PAZ, Bolivia _ ",
        "ST. JOHN'S, Nfld.--",
        "SÃO PAULO—",
        "DANVILLE, Ky. –- ",
        "TEXAS, US – ",
        "Meadow Lake, Saskatchewan – ",
        "Oxford, UK - January 24, 2014 - ",
        "Chennai, Aug 31: ",
        "KARACHI: ",
    ],
)
def test_a_dateline_is_cut_and_offsets_follow(dateline):
    made = article([dateline + STORY])
    [(sentence, standing, *_)] = read_prose(made)
    assert sentence.text == STORY == made.document.text[sentence.start : sentence.end]
    assert standing is Standing.ALONE


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee – Northport's first mayor – resigned on Friday.",
        "NATO-Russia talks ended on Friday without a deal.",
        "The World Health Organization (WHO) - a UN body - met on Friday.",
        "COVID-19 closed the harbour for a year.",
        "Northline (NLF) Ferries cut its fares on Friday.",
    ],
)
def test_an_opening_name_is_no_dateline(text):
    assert [each.sentence.text for each in read_prose(article([text]))] == [text]


@pytest.mark.parametrize(
    "labels",
    [
        ("SMITH: ", "JONES: "),
        ("Ann Smith: ", "Tom Jones: ", "Ann Smith: "),
        ("[00:01:02] Smith: ", "Jones (12:40): ", "[00:14:00] Smith: "),
        ("**Ann Smith:** ", "**Tom Jones**: ", "**Ann Smith:** "),
        ("[Ann Smith] ", "[Tom Jones] ", "[Ann Smith] "),
        ("smith: ", "jones: ", "smith: "),
        ("Ann Smith  0:10 ", "00:00:20 - Tom Jones: ", "Ann Smith  0:30 "),
        ("SMITH, HOST: ", "JONES (voice-over): "),
    ],
)
def test_each_sentence_of_a_transcript_has_its_speaker(labels):
    said = ["The harbour will never open again.", "Its pier is gone."]
    made = article([each for label in labels for each in (label + said[0], said[1])], joint=" ")
    read = read_prose(made)
    assert [each.sentence.text for each in read] == said * len(labels)
    names = [made.document.text[slice(*each.speaker)].lower().split()[-1] for each in read]
    assert names == ["smith", "smith", "jones", "jones", "smith", "smith"][: len(read)]


def test_a_manuals_notes_are_no_speakers():
    paragraphs = [*[STORY] * 20, "Note: The pier is shut.", STORY, "Note: So is the quay."]
    assert {each.speaker for each in read_prose(article(paragraphs))} == {None}


@pytest.mark.parametrize(
    "sentences",
    [
        ["A digger clears mud from the coast road.", "Photo: Lio Marsh"],
        ["Figure 3.", "Landings fell in every month of the year."],
        ["Table 2: Landings by port and by month of the year."],
        ["[12] A. Lee and T. Park wrote on tides in the north.", "It was printed in 1999."],
        ["Lee, A., & Park, T. (1999).", "Tides have shaped the northern ports."],
    ],
)
def test_all_of_a_caption_or_a_reference_is_furniture(sentences):
    assert set(standings(*sentences, joint=" ")) == {Standing.FURNITURE}


def test_contents_last_until_prose_and_references_until_the_next_heading():
    found = standings("Contents", "Abstract", "Method 3", "Method", STORY, "References", STORY)
    assert found == [
        *[Standing.FURNITURE] * 3,
        Standing.SCRAP,
        Standing.ALONE,
        *[Standing.FURNITURE] * 2,
    ]
    for heading in "Consumer price index", "Pointers and references":
        assert standings(heading, STORY)[1] is Standing.ALONE


def test_a_reports_overviews_stand_where_a_storys_lead_does():
    body = [STORY] * 60
    read = read_prose(article(["Method", *body, "Results", *body, "5. Conclusions", STORY]))
    assert read[-1].place == 1 < read[1].place <= read[62].place < read[60].place
    assert read[1].part < read[-1].part


@pytest.mark.parametrize(
    "text",
    [
        "By Ann Lee and Tom Park in Northport.",
        "Photo: Boats lie on the quay after the storm.",
        "Mayor Ann Lee, left, inspects the wrecked pier.",
        "Boats lie on the quay in this file photo from 2019.",
        "Click here for more pictures of the storm.",
        "Sign up for our free daily newsletter today.",
        "Tom Park contributed to this report from Northport.",
        "Copyright 2025 The Northport Courier and its partners.",
        "Advertisement",
    ],
)
def test_page_furniture(text):
    assert standings(text, STORY)[0] is Standing.FURNITURE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("US officials closed the harbour on Friday.", Standing.ALONE),
        ("By Friday the harbour had closed to all ships.", Standing.ALONE),
        ("Officials called it ``the worst in a decade'' on Friday.", Standing.ALONE),
        ("Photographs of the pier were released on Friday.", Standing.ALONE),
        ("But he closed the harbour on Friday.", Standing.LEANING),
        ("``We closed the harbour,'' the mayor said.", Standing.ASIDE),
        (
            "Will the harbour that the storm closed on Friday ever open to big ships again?",
            Standing.ASIDE,
        ),
        ("The rate is given by r = k / n for each port.", Standing.SCRAP),
    ],
)
def test_standing(text, expected):
    assert standings(text) == [expected]


def test_a_line_with_no_stop_is_a_heading_unless_no_line_has_one():
    assert standings("Storm closes harbour for a week", STORY)[0] is Standing.SCRAP
    assert standings("so the storm closed the harbour for a week") == [Standing.ALONE]


def test_the_middle_of_a_quotation_is_not_the_reporters_word():
    sentences = ['Lee said: "The pier is lost.', "The council is to blame for all of it.", 'Go."']
    assert standings(*sentences, STORY, joint=" ") == [*[Standing.ASIDE] * 3, Standing.ALONE]


def test_an_unclosed_quotation_ends_with_its_paragraph():
    assert standings('Lee said: "The pier is lost.', STORY) == [Standing.ASIDE, Standing.ALONE]


@pytest.mark.parametrize("piece", ["Aa, ", "AAAA ", "Aa and ", "Aa 1, "])
def test_a_long_list_of_names_is_read_as_it_stands(piece):
    text = piece * 5000 + "won."
    assert [each.sentence.text for each in read_prose(article([text]))] == [text]


@pytest.mark.parametrize("glued", ["34 ", "Returns: ", "Introduction "])
def test_a_long_document_passes_over_a_sentence_with_a_label_glued_to_it(glued):
    assert standings(*[STORY] * 400, glued + STORY)[-2:] == [Standing.ALONE, Standing.SCRAP]


def read(text):
    laid_out = join_pieces(lay_out(text))
    document = Document("t", "a", "a", laid_out.text, blocks=laid_out.blocks)
    return read_prose(Article(document, split_blocks(document)))


def said(text):
    return [(each.sentence.text, each.standing) for each in read(text)]


@pytest.mark.parametrize(
    "marker",
    ["(a) ", "(1) ", "(a)(1) ", "(iv) ", "b) ", "1. ", "- ", "3.5.1. ", "(a) In General.--"],
)
def test_an_item_is_prose_without_its_marker(marker):
    text = f"{marker}{STORY}\n\n{marker}{STORY}"
    document = Document("t", "a", "a", text)
    for found in read(text), read_prose(Article(document, split_blocks(document))):
        assert {(p.sentence.text, p.standing, p.block) for p in found} == {
            (STORY, Standing.ALONE, "item")
        }


def test_an_item_knows_its_heading_and_the_sentence_that_opens_its_own_list():
    found = read(
        "The Act is short.\n\nSEC. 2. GRANTS.\n(a) The Secretary shall make grants to—\n"
        "(1) towns on the coast; and\n(2) ports.\n(b) A grant may not exceed one million dollars;"
    )
    assert [(p.heading, p.lead_in) for p in found[1:]] == [
        *[(None, None), (1, None)],
        *[(1, 2), (1, 2), (1, None)],
    ]
    assert found[-1].sentence.text == "A grant may not exceed one million dollars"
    assert found[-1].standing is Standing.ALONE


def test_code_and_rows_are_kept_for_queries_with_what_introduces_them():
    found = read(
        "It is easy. Run this:\n```\nmake all. Then stop.\n\nmake test\n```\n"
        "Doses vary.\n\n| Age | Dose |\n|---|---|\n| Child | 1 mg |\n| Adult | 5 mg |"
    )
    assert [(p.block, p.standing, p.lead_in) for p in found if p.sentence.as_written] == [
        ("code", Standing.VERBATIM, 1),
        ("table", Standing.VERBATIM, 3),
        ("table", Standing.FURNITURE, 4),
        *[("table", Standing.VERBATIM, 4)] * 2,
    ]


@pytest.mark.parametrize(
    "form",
    [
        "[10:02] {}: ",
        "<{}> ",
        "10:02 <@{}> ",
        "[2025-03-04 10:02:11] {}: ",
        "04/03/2025, 10:02 - {}: ",
        "{}  10:02 AM\n",
        "{}: ",
    ],
)
def test_a_chat_log_has_turns_and_speakers(form):
    chat = [
        ("ann", "the build on main is red again"),
        ("bob_k", "the cache key was wrong in the last commit."),
        ("ann", "the release moves to friday then"),
    ]
    text = "\n".join(form.format(name) + words for name, words in chat)
    source = join_pieces(lay_out(text)).text
    assert [(source[slice(*p.speaker)], p.sentence.text) for p in read(text)] == chat
    assert {(p.block, p.standing) for p in read(text)} == {("turn", Standing.ALONE)}


@pytest.mark.parametrize(
    "byline",
    [
        "By the Courier Wire Staff ",
        "Ann Lee ABC News, Northport ",
        "Pier falls Friday 7 March 2025 13.03 GMT ",
        "LIMA | Fri Mar 7, 2025 6:42 pm EST LIMA (Wire)-",
    ],
)
def test_a_byline_that_was_run_into_the_story_is_cut(byline):
    assert said(byline + STORY) == [(STORY, Standing.ALONE)]


@pytest.mark.parametrize(
    "text",
    [
        "We use cookies to improve your visit. You can change your mind at any time.",
        "Your browser does not support the video element.",
        "We welcome comments on our articles for a limited time.",
        "Mayor Ann Lee speaks during a news conference in Northport on Friday.",
        "Last updated at 22:46 GMT",
    ],
)
def test_a_sites_notices_and_captions_are_furniture(text):
    found = said(f"{text}\n\nThe mayor said that the pier was lost.")
    assert {standing for _, standing in found[:-1]} == {Standing.FURNITURE}


def test_a_policy_on_cookies_is_no_notice():
    text = f"{STORY}\n\nCookies\n\nWe use cookies to count visits.\n\n{STORY}"
    assert said(text)[2][1] < Standing.FURNITURE


@pytest.mark.parametrize(
    ("opening", "kind"),
    [
        ("Held: ", Kind.OVERVIEW),
        ("RESOLVED: ", Kind.OVERVIEW),
        ("IV. CONCLUSION\n\n", Kind.OVERVIEW),
        ("Decisions\n\n- ", Kind.OVERVIEW),
        ("I. Factual Background\n\n", Kind.BACKGROUND),
        ("Apologies\n\n", Kind.FORMALITY),
        ("JUSTICE LEE, with whom JUSTICE PARK joins, dissenting.\n\n", Kind.DISSENT),
        ("Lee, J., dissenting.\n\nConclusion\n\n", Kind.DISSENT),
        ("Judge Lee said so, dissenting.\n\n", Kind.OPENING),
    ],
)
def test_the_sections_of_opinions_and_minutes(opening, kind):
    last = read(f"{STORY}\n\n{opening}{STORY}")[-1]
    aside = kind in (Kind.DISSENT, Kind.FORMALITY)
    assert (last.kind, last.standing) == (kind, Standing.ASIDE if aside else Standing.ALONE)


def test_a_decision_under_no_heading_is_an_overview():
    kinds = [p.kind for p in read(f"{STORY} The judgment of the lower court is reversed.")]
    assert kinds == [Kind.OPENING, Kind.OVERVIEW]
