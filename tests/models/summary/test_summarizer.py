import pytest
from topics import STORM, article, articles

from treepress.models.errors import TreepressError, UnusableInputError
from treepress.models.summary.settings import SummarySettings
from treepress.models.summary.summarizer import summarize_topic


def summarize(parse, topic, **settings):
    return summarize_topic(topic, parse, SummarySettings(**settings))


@pytest.mark.parametrize("documents", [1, 2, 3])
@pytest.mark.parametrize("words", [15, 30, 40])
def test_the_budget_is_used_and_never_passed(parse, documents, words):
    summary = summarize(parse, articles(STORM[:documents]), words=words)
    assert words - 8 <= summary.words <= words
    assert summary.lines[0].sentence == 0
    assert "Kelmouth" in summary.lines[0].text


@pytest.mark.parametrize("words", [25, 50, 75, 200])
def test_it_reads_without_its_sources(parse, words):
    summary = summarize(parse, articles(), words=words)
    assert "Click" not in summary.text
    assert "today" not in summary.text
    assert summary.text.count("cut power") <= 1
    for number, line in enumerate(summary.lines):
        before = [each.text for each in summary.lines[:number]]
        assert not line.text.startswith("But")
        if line.text.startswith("She"):
            assert before[-1] == STORM[0][1]
        if line.text.startswith("Tolliver"):
            assert "Ann Tolliver" in " ".join(before)


def test_wire_copies_do_not_take_over(parse):
    gossip = ["A local baker has won a national prize for the best sourdough loaf of the year."]
    summary = summarize(parse, articles([*STORM, *[gossip] * 9]), words=20)
    assert "Kelmouth harbour" in summary.text
    assert "baker" not in summary.text


def test_a_query_or_a_query_column_steers(parse):
    asked = "What did the divers find?"
    assert "Divers" not in summarize(parse, articles(), words=32).text
    assert "Divers" in summarize(parse, articles(), words=32, query=asked).text
    topic = [article(each, f"doc{n}", query=asked) for n, each in enumerate(STORM)]
    assert "Divers" in summarize(parse, topic, words=32).text


def test_a_query_that_matches_nothing_changes_nothing(parse):
    assert summarize(parse, articles(), query="zebras") == summarize(parse, articles())


def test_a_sentence_over_the_budget_is_compressed_to_fit(parse):
    text = (
        "A storm closed the harbour at Kelmouth on Sunday night, tearing the roof off the fish "
        "market and wrecking the main pier, which was built in 1894."
    )
    assert summarize(parse, [article([text])], words=10).text.startswith("A storm closed the")
    with pytest.raises(UnusableInputError, match="smaller than any sentence"):
        summarize(parse, [article([text])], words=3)


@pytest.mark.parametrize(
    "chosen", [{"preset": "paper"}, {"compressor": "crf"}, {"compressor": "leaves"}]
)
def test_other_recipes(parse, chosen):
    summary = summarize(parse, articles(), words=40, **chosen)
    assert 20 <= summary.words <= 40
    assert "Kelmouth harbour" in summary.text


@pytest.mark.parametrize(
    "chosen",
    [
        {"words": 0},
        {"words": "9"},
        {"preselect": 0},
        {"n_best": 0},
        {"preset": "x"},
        {"scorer": ""},
    ],
)
def test_bad_settings_are_refused(chosen):
    with pytest.raises(TreepressError, match="choose"):
        SummarySettings(**chosen)


def test_a_text_shorter_than_the_budget_comes_back_whole_but_for_its_furniture(parse):
    said = [
        "Hi there",
        "But I need a logo, um, by Friday?",
        "Send it to ann@example.org.",
        "Thanks",
    ]
    text = article([*said[:2], "Click here to sign up for our newsletter.", *said[2:]])
    assert summarize(parse, [text]).text.split("\n") == said


def test_one_event_in_other_words_is_said_once(parse):
    leads = [
        "A strong earthquake struck southern Haiti on Tuesday, wrecking hundreds of homes.",
        "Hundreds of homes in Haiti collapsed on Tuesday when a powerful earthquake struck.",
        "An earthquake destroyed homes across the south of Haiti, officials said.",
    ]
    rest = [
        "Cuba has sent forty doctors to Haiti.",
        "A tsunami warning for Haiti was lifted within an hour.",
        "Aftershocks kept hospitals in Haiti closed overnight.",
    ]
    lines = summarize(parse, articles(zip(leads, rest, strict=True), days=0)).text.split("\n")
    assert "earthquake" in lines[0]
    assert ["homes" in line for line in lines] == [True, False, False, False]


def test_a_person_is_named_in_full_once(parse):
    second = "Mayor Ann Tolliver has won a grant of two million euros for new ferries."
    topic = [
        ["Mayor Ann Tolliver closed Kelmouth harbour on Sunday after a storm.", second],
        ["“Go home and stay away from the quay,” Tolliver told a crowd."],
    ]
    topic[0].append("“I am sorry,” Tolliver said.")
    lines = summarize(parse, articles(topic, days=0)).text.split("\n")
    assert lines == [topic[0][0], second.removeprefix("Mayor Ann "), topic[0][2], topic[1][0]]


def test_a_transcripts_lines_keep_their_speaker_and_lose_their_fillers(parse):
    turns = [
        "ANN: Um, so we we need to, you know, close the harbour for a week.",
        "TOM: Well, the pier will, uh, cost 18 million euros to repair.",
        "ANN: I mean, the council has no money for the pier.",
    ]
    made = article(turns)
    summary = summarize(parse, [made])
    assert summary.text.split("\n") == [
        "ANN: We need to close the harbour for a week.",
        "TOM: The pier will cost 18 million euros to repair.",
        "ANN: The council has no money for the pier.",
    ]
    assert made.document.text[slice(*summary.lines[1].kept[0])] == "TOM"


def test_a_report_is_summed_up_by_its_conclusion_and_never_by_its_apparatus(parse):
    body = [
        f"Team {n} measured the depth of berth {n} with a lead line at dawn." for n in range(80)
    ]
    finding = "Silting has halved the capacity of Kelmouth harbour since 1990."
    sentences = ["Method", *body, "Conclusion", finding, "References"]
    sentences += ["Silting of Kelmouth harbour was studied by the navy in 1990."] * 3
    text = summarize(parse, [article(sentences, title="Silting at Kelmouth")], words=30).text
    assert text.startswith("Silting has halved the capacity of Kelmouth harbour")
    assert "navy" not in text


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["The plant will close in May.", "Correction: The plant will close in June, not May."],
        ["For more information on the fee, call Ann.", "Please sign up for the fire drill."],
        ["Turn at the second junction (left) and park.", "Acme uses cookies to track shoppers."],
        ["[Update] The outage is over.", "5Gbps links are now live."],
        ["Table 12 - the one by the window - is booked."],
        ["Licence", "It costs 40 euros a year.", "Checking references", "Ann will do it."],
        ["Tuesday - Bring the keys."],
        ["March 3: The office is closed all day."],
        ["Ann: Turn left, right, and left again.", "Bob: Okay.", "Ann: I said no, no, no."],
    ],
)
def test_what_only_looks_like_furniture_stays_in_a_note(parse, paragraphs):
    assert summarize(parse, [article(paragraphs)]).text.split("\n") == paragraphs


def test_several_notes_that_fit_are_all_kept(parse):
    notes = [["The van is booked.", "It comes at nine."], ["Please bring the keys.", "Tom is ill."]]
    assert summarize(parse, articles(notes, days=0)).text.split("\n") == [*notes[0], *notes[1]]


@pytest.mark.parametrize("unit", ["mm", "um"])
def test_a_unit_is_no_filler(parse, unit):
    text = [f"The crack was 80 {unit} wide on Monday.", *STORM[0]]
    assert f"80 {unit} wide" in summarize(parse, [article(text)], words=30, query="crack").text


def test_words_are_never_given_to_the_speaker_before(parse):
    turns = ["Ann: We can't, uh, reach Bob.", "Bob: I am here.", "Ann: Good.", "Łukasz: I quit."]
    turns += ["the new guy: I do too."]
    lines = summarize(parse, [article(turns)]).text.split("\n")
    assert lines == ["Ann: We can't reach Bob.", *turns[1:]]


def manual():
    overview = [
        "Tidewise is a package that provides tools for predicting the tides of shallow harbours.",
        "It provides a general quadratic programming solver for tidal constituents of any order.",
        "The package supports gauges, satellites and models, and can be extended by its users.",
    ]
    example = [
        f"For example, the tides of harbour {n} in the data set give Tidewise x of {n}.5 here."
        for n in range(60)
    ]
    return article(["Abstract", *overview, "Examples", *example], title="Tidewise")


def test_a_manuals_main_points_come_before_its_examples(parse):
    lines = summarize(parse, [manual()], words=50).text.split("\n")
    assert [line.split()[0] for line in lines] == ["Tidewise", "It", "The"]


@pytest.mark.parametrize("words", [26, 38, 40])
def test_a_long_documents_terms_are_not_cut_in_part(parse, words):
    text = summarize(parse, [manual()], words=words).text
    assert ("solver" in text) == ("general quadratic programming solver" in text)
    assert "tides of shallow harbours" in text


def test_a_long_document_of_nothing_but_details_still_fills_its_budget(parse):
    goods = ["coal", "salt", "timber", "grain", "wool", "cement", "fish", "steel", "tea", "sand"]
    deeds = ["weighed", "sold", "lost", "stored", "taxed", "burnt", "shipped", "insured"]
    towns = ["Oslo", "Leeds", "Cork", "Ghent", "Riga", "Brest", "Cadiz", "Malmo", "Turku"]
    log = [
        f"In example {n}, {towns[n % 9]} {deeds[n % 8]} {n * 7} tonnes "
        f"of {goods[n % 10]} in row {n}."
        for n in range(240)
    ]
    assert summarize(parse, [article(log)], words=60).words >= 48
