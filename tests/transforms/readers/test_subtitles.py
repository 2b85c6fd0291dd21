import pytest
from reading_files import kinds, only_document, only_reason


def srt(*cues, gap=0):
    def time(seconds):
        return f"00:{seconds // 60:02}:{seconds % 60:02},000"

    return "".join(
        f"{n + 1}\n{time(n * (2 + gap))} --> {time(n * (2 + gap) + 2)}\n{cue}\n\n"
        for n, cue in enumerate(cues)
    )


def vtt(*cues):
    return "WEBVTT\n\n" + srt(*cues).replace(",000", ".000")


AUTOMATIC = """WEBVTT
Kind: captions
Language: en

00:00:00.000 --> 00:00:02.000 align:start position:0%
\x20
so<00:00:00.500><c> the</c><00:00:01.000><c> pier</c>

00:00:02.000 --> 00:00:02.010 align:start position:0%
so the pier
\x20

00:00:02.010 --> 00:00:04.000 align:start position:0%
so the pier
fell<00:00:03.000><c> on</c><00:00:03.500><c> sunday</c>

00:00:04.000 --> 00:00:04.010 align:start position:0%
fell on sunday
\x20

00:00:04.010 --> 00:00:06.000 align:start position:0%
fell on sunday
night
"""
NAMED_CUES = """WEBVTT - The storm

STYLE
::cue { color: red }

NOTE Checked twice.

opening scene
00:01.000 --> 00:03.000
The pier fell in
1894

NOTE
It was rebuilt.

7f3a-2/14-0
00:03.000 --> 00:05.000
&amp; again <i>today</i>.
"""
CASES = {
    "joined across cues": (
        srt(
            "<i>The storm closed\nthe harbour</i>",
            "{\\an8}on Sunday...",
            "...and cut power to",
            "400",
        ),
        ["The storm closed the harbour on Sunday and cut power to 400"],
    ),
    "no blank lines": (srt("The pier", "fell.").replace("\n\n", "\n"), ["The pier fell."]),
    "cue names and notes": (NAMED_CUES, ["The pier fell in 1894 & again today."]),
    "automatic captions": (AUTOMATIC, ["so the pier fell on sunday night"]),
    "captions that grow": (
        srt("The pier", "The pier fell on", "The pier fell on Sunday."),
        ["The pier fell on Sunday."],
    ),
    "captions that roll": (
        srt(">> DANA: THE PIER", ">> DANA: THE PIER\nFELL ON", "FELL ON\nSUNDAY."),
        ["DANA: THE PIER FELL ON SUNDAY."],
    ),
    "a word said twice": (srt("No.", "No.", "Not the pier."), ["No. No. Not the pier."]),
    "sounds and songs": (
        srt("[Music]", "(thunder) The agency (NOAA) warned us.", "♪ Row the boat ♪", "(SIGHS)"),
        ["The agency (NOAA) warned us."],
    ),
    "voices": (
        vtt(
            "<v Dana Marsh>The pier</v>", "<v.loud Dana Marsh>fell.", "<v Jo>When?</v> <v Al>Today."
        ),
        ["Dana Marsh: The pier fell.", "Jo: When?", "Al: Today."],
    ),
    "names in capitals": (
        srt(
            "DANA: The pier",
            "fell.\nDR. PENN (ON RADIO):",
            "Remember: it was old.",
            "Yes.",
            "Quite.",
        ),
        ["DANA: The pier fell.", "DR. PENN: Remember: it was old. Yes. Quite."],
    ),
    "chevrons": (
        srt(">> Dana Marsh: The pier", "fell. >> When?", ">> Jo: Today."),
        ["Dana Marsh: The pier fell.", "When?", "Jo: Today."],
    ),
    "a name on every cue": (
        vtt("Dana Marsh: The pier", "Dana Marsh: fell.", "Jo Penn: When?"),
        ["Dana Marsh: The pier fell.", "Jo Penn: When?"],
    ),
    "dashes": (srt("- Did it fall?\n- It did."), ["Did it fall?", "It did."]),
    "speech in brackets": (
        srt("(Don't move)", "[Where is\nthe key?]", "(The boat sank.)", "It rose 5% (to 40)."),
        ["(Don't move) [Where is the key?] (The boat sank.) It rose 5% (to 40)."],
    ),
    "sounds in sentences": (
        srt("(Laughter and applause.)", "(he sighs) No.", "[phone is ringing]", "[Music] Yes."),
        ["No. Yes."],
    ),
    "speech below a song": (srt("♪ Row the boat\n- Turn it off. ♪"), ["Turn it off."]),
    "a cue with no voice": (
        vtt("<v Dana>The pier</v>", "fell.", "Boats sank.", "<v Jo>Which?</v> All of them."),
        ["Dana: The pier fell.", "Boats sank.", "Jo: Which?", "All of them."],
    ),
    "a dash after a name": (
        vtt("<v Dana>Did it fall? - It did.", "<v Dana>When?\n—JO: Today.", "- [sighs]\nOh."),
        ["Dana: Did it fall?", "It did.", "Dana: When?", "JO: Today.", "Oh."],
    ),
    "a name in brackets, or used once": (
        srt("DANA: It fell.", "[Jo Penn] When?", "[sighs] Tell me.", "Omar: Today.", "Yes.", "So."),
        ["DANA: It fell.", "Jo Penn: When? Tell me.", "Omar: Today. Yes. So."],
    ),
    "a long pause after a name": (
        srt("DANA: It fell.", "Boats sank.", gap=9),
        ["DANA: It fell.", "Boats sank."],
    ),
    "pauses": (srt("The pier", "fell.", "Boats sank.", gap=9), ["The pier fell.", "Boats sank."]),
}


@pytest.mark.parametrize("name", ["a.srt", "a.txt"])
@pytest.mark.parametrize("kind", CASES)
def test_the_speech_alone(tmp_path, name, kind):
    source, paragraphs = CASES[kind]
    found = only_document(tmp_path / name, source)
    assert (found.title, kinds(found)) == (None, [("turn", text) for text in paragraphs])


def test_a_file_with_no_speech_says_why(tmp_path):
    assert "no timed cues" in only_reason(tmp_path / "a.vtt", "The pier fell.")
    assert "no prose" in only_reason(tmp_path / "a.srt", srt("[Music]"))


def test_a_meeting_names_its_speakers_as_they_typed_their_names(tmp_path):
    cues = "ann lee: We should", "ann lee: close it.", "Bob’s iPhone: No.", "Jo Day: Why not?"
    assert only_document(tmp_path / "a.vtt", vtt(*cues)).text.split("\n\n") == [
        "ann lee: We should close it.",
        *cues[2:],
    ]
