"""SubRip and WebVTT."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.plain.article import Article, join_pieces
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END, Piece
from treepress.transforms.readers.sources.decoding import clean_text

_TIME = r"((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,:]\d{1,3})?)"
_TIMING = re.compile(rf"^ *{_TIME} *--?> *{_TIME}.*$", re.MULTILINE)
# What ends the text above a timing line: comments, styles, and the next cue's number or name.
_NOT_SPOKEN = re.compile(r"\n *\n(?:NOTE|STYLE|REGION)\b.*", re.DOTALL)
_CUE_NAME = re.compile(r"(?<=\S)( *\n){2,}.*\n\Z|\n *\d+ *\n\Z|\A( *\n){2,}\S+\n\Z")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? +([^<>]+)>|</v>")
_STYLING = re.compile(r"<rt>[^<]*</rt>|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_NAME = r"[^\W\d_a-z][\w.'’-]*"
_NAMES = rf"{_NAME}(?:,? (?:{_NAME}|\d+|de|van|von|al)){{0,3}}"
_SOUND = r"(?i:music|applau|laugh|cheer|audible|crosstalk|silence|noise|sigh|cough|gasp|chuckl)"
_BRACKETED_NAME = re.compile(
    rf"(?m)^(?:- ?)?\[(?:([^\[\]]{{1,40}})\]:|(?![^\]]*(?:{_SOUND}|ING\b|S\]))({_NAMES}|(?:wo)?man"
    r"|narrator)\](?=\s*[A-Z]))"
)
# Round brackets after a word are part of its sentence. A song ends with its line, or the next.
_ASIDE = re.compile(
    r"\[[^\[\]]{0,80}\]|(?<![a-z,\d%] )(?<!\w)\([^()]{0,80}\)"
    r"|[♪♫]+(?:(?:[^♪♫\n]|\n(?![-–>]))*[♪♫]+|.*)"
)
# A sound is described in a phrase. Speech is a sentence, or has someone to say it.
_SPEECH = re.compile(
    rf"[\[(](?:.*(?:\?|\b(?i:I|you|we|me|my|not|must|will|the \w+ of)\b|(?i:n['’]t))"
    rf"|(?!.*{_SOUND})(?:(?:\S+\s+){{2,}}\S+[.!]|.*\b(?:is|are|was|were|has) (?!\w+ing.$)).*$)",
    re.DOTALL,
)
_TURN = re.compile(r"(?:>>+|[-–—‐](?![\d-]))? *")
_LABEL = re.compile(rf"({_NAMES})(?: \([^()]*\))? *:(?: +|$)")
# Zoom opens every cue with whatever its speaker typed for a name.
_SCREEN_NAME = re.compile(r"([^\W\d_][^\s:]*(?: [^\s:]+){0,5}): ")
_TRAILING_OFF = ("...", "…")
_LONGEST_ROLL = 0.5
_PAUSE = 2.5


class _Line(NamedTuple):
    """`turn` says that another speaker starts here. `label` may be the name of one."""

    words: list[str]
    turn: bool = False
    voice: str | None = None
    label: str | None = None


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[_Line]

    @property
    def words(self) -> list[str]:
        return [word for line in self.lines for word in line.words]


def read_subtitles(text: str) -> Article:
    """The speech, with a block for each turn, which opens with its speaker's name if known."""
    cues = list(_cues(clean_text(text)))
    if not cues and not _TIMING.search(text):
        raise UnusableInputError(
            "the file has no timed cues, so it is not SRT or WebVTT; pass --format text for prose"
        )
    # A voice tag holds for its own cue alone, and a label until the next.
    tagged = {line.voice for cue in cues for line in cue.lines if line.voice}
    speaker: str | None = None
    said: list[str] = []
    turns, spoken_until = [(speaker, said)], 0.0
    for cue in _without_repeats(_with_speakers(cues)):
        for words, turn, voice, label in cue.lines:
            opening = "".join(words[:1])
            ended = said and SENTENCE_END.search(said[-1]) and not opening.startswith(_TRAILING_OFF)
            unknown = cue.start - spoken_until > _PAUSE or speaker in tagged or (speaker and label)
            if (voice != speaker) if voice else (turn or (ended and unknown)):
                turns.append((speaker := voice, said := []))
            # Subtitlers mark a sentence that runs into the next cue with dots on both sides.
            if said and said[-1].endswith(_TRAILING_OFF) and opening.startswith(_TRAILING_OFF):
                words = [said.pop().rstrip(".…"), opening.lstrip(".…"), *words[1:]]
            said += filter(None, words)
            spoken_until = cue.end
    return join_pieces(
        Piece(" ".join([f"{name}:", *words] if name else words), "turn")
        for name, words in turns
        if words
    )


def _cues(text: str) -> Iterator[_Cue]:
    timings = list(_TIMING.finditer(text))
    for timing, following in zip(timings, [*timings[1:], None], strict=False):
        body = text[timing.end() : following.start() if following else len(text)]
        spoken = _NOT_SPOKEN.sub("", body)
        if following and spoken == body:
            spoken = _CUE_NAME.sub("", body)
        if lines := list(_lines(spoken)):
            yield _Cue(_seconds(timing[1]), _seconds(timing[2]), lines)


def _seconds(time: str) -> float:
    counts = time.replace(",", ".").split(":")[:3]
    return sum(float(count) * 60.0**power for power, count in enumerate(reversed(counts)))


def _lines(payload: str) -> Iterator[_Line]:
    first, *rest = _VOICE.split(payload.replace("\\N", "\n").replace("\\h", " "))
    for name, marked in [(None, first), *zip(rest[::2], rest[1::2], strict=True)]:
        voice = name and " ".join(html.unescape(name).split())
        speech = _BRACKETED_NAME.sub(
            r">> \1\2:", clean_text(html.unescape(_STYLING.sub("", marked)))
        )
        speech = _ASIDE.sub(lambda aside: aside[0] if _SPEECH.match(aside[0]) else "", speech)
        lines = re.split(r"\n| (?=>> )|(?<=[.?!]) +(?=[-–—] ?[A-Z])", speech.strip())
        for number, line in enumerate(filter(None, map(str.strip, lines))):
            words = _TURN.sub("", line, count=1)
            # A dash below the first line is someone else's, whatever tag is still open.
            voice = None if number and words != line else voice
            label = None if voice else _LABEL.match(words)
            yield _Line(words.split(), words != line, voice, label and label[1])


def _with_speakers(cues: list[_Cue]) -> list[_Cue]:
    """Tells "Dana Marsh: we ..." from "Remember: we ...", and takes the name out of the words."""
    screen_names = [_SCREEN_NAME.match(" ".join(cue.lines[0].words)) for cue in cues]
    if sum(map(bool, screen_names)) >= max(3, 0.9 * len(cues)):
        for (_, _, lines), name in zip(cues, screen_names, strict=True):
            if name and not (lines[0].label or lines[0].voice):
                lines[0] = lines[0]._replace(label=name[1])
    uses = Counter(line.label for cue in cues for line in cue.lines if line.label)
    all_named = uses.total() > 2 * len(cues) / 3
    in_capitals = all(word.upper() == word for cue in cues for word in cue.words)

    def named(line: _Line) -> _Line:
        if not line.label:
            return line
        stands_out = line.label.isupper() and (not in_capitals or len(line.label.split()) < 3)
        if not (line.turn or stands_out or all_named or uses[line.label] > 2):
            return line
        return _Line(" ".join(line.words).partition(":")[2].split(), voice=line.label)

    return [cue._replace(lines=list(map(named, cue.lines))) for cue in cues]


def _without_repeats(cues: list[_Cue]) -> Iterator[_Cue]:
    """Live captions roll: each cue shows the end of the one before. Speakers repeat words too."""
    overlaps = [(_overlap(before, cue), before, cue) for before, cue in pairwise(cues)]
    rolls = sum(size > 1 and before.words != cue.words for size, before, cue in overlaps)
    yield from cues[:1]
    for size, _, cue in overlaps:
        repeated = size if rolls > len(cues) / 10 or size > 3 else 0
        lines = []
        for line in cue.lines:
            if not repeated:
                lines.append(line)
            elif repeated < len(line.words):
                lines.append(_Line(line.words[repeated:], voice=line.voice))
            repeated = max(0, repeated - len(line.words))
        yield cue._replace(lines=lines)


def _overlap(before: _Cue, cue: _Cue) -> int:
    """How many of the words that end `before` open `cue`, if they are whole lines or several."""
    voice = cue.lines[0].voice
    others = {line.voice for line in before.lines} - {None}
    if cue.start - before.end > _LONGEST_ROLL or (voice and others and voice not in others):
        return 0
    old, new = before.words[-200:], cue.words
    whole_lines = set(accumulate(len(line.words) for line in reversed(before.lines)))
    sizes = range(min(len(old), len(new)), 0, -1)
    return next((n for n in sizes if (n in whole_lines or n > 2) and old[-n:] == new[:n]), 0)
