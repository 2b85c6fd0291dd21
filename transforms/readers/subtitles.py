"""SubRip and WebVTT."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from treepress.models.errors import UnusableInputError
from treepress.transforms.readers.plain.article import Article
from treepress.transforms.readers.plain.paragraphs import SENTENCE_END
from treepress.transforms.readers.sources.decoding import clean_text

_TIME = r"((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,:]\d{1,3})?)"
_TIMING = re.compile(rf"^ *{_TIME} *--?> *{_TIME}.*$", re.MULTILINE)
# What ends the text above a timing line: comments, styles, and the next cue's number or name.
_NOT_SPOKEN = re.compile(r"\n *\n(?:NOTE|STYLE|REGION)\b.*", re.DOTALL)
_CUE_NAME = re.compile(r"(?<=\S)( *\n){2,}.*\n\Z|\n *\d+ *\n\Z|\A( *\n){2,}\S+\n\Z")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? +([^<>]+)>")
_STYLING = re.compile(r"<rt>[^<]*</rt>|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_BRACKETED_NAME = re.compile(r"^\[([^\[\]]{1,40})\]:", re.MULTILINE)
# Sounds, and songs. Round brackets after a word are part of its sentence.
_SOUND = re.compile(r"\[[^\[\]]{0,80}\]|(?<![a-z,] )(?<!\w)\([^()]{0,80}\)|[♪♫]+[^♪♫]*[♪♫]*")
_TURN = re.compile(r"(?:>>+|[-–](?=[ A-Z]))? *")
_NAME = r"[^\W\d_a-z][\w.'’-]*"
_LABEL = re.compile(
    rf"({_NAME}(?:,? (?:{_NAME}|\d+|de|van|von|al)){{0,3}})(?: \([^()]*\))? *:(?: +|$)"
)
# Zoom opens every cue with whatever its speaker typed for a name.
_SCREEN_NAME = re.compile(r"([^\W\d_][^\s:]*(?: [^\s:]+){0,5}): ")
_TRAILING_OFF = ("...", "…")
_LONGEST_ROLL = 0.5
_PAUSE = 2.5


@dataclass(frozen=True)
class _Line:
    """`turn` says that another speaker starts here. `label` may be the name of one."""

    words: list[str]
    turn: bool = False
    voice: str | None = None
    label: str | None = None


@dataclass(frozen=True)
class _Cue:
    start: float
    end: float
    lines: list[_Line]

    @property
    def words(self) -> list[str]:
        return [word for line in self.lines for word in line.words]


def read_subtitles(text: str) -> Article:
    """The speech, with a paragraph for each turn, which opens with its speaker's name if known."""
    cues = list(_cues(clean_text(text)))
    if not cues and not _TIMING.search(text):
        raise UnusableInputError(
            "the file has no timed cues, so it is not SRT or WebVTT; pass --format text for prose"
        )
    paragraphs: list[list[str]] = []
    speaker, spoken_until = None, 0.0
    for cue in _without_repeats(_with_speakers(cues)):
        for line in cue.lines:
            ended = bool(paragraphs and SENTENCE_END.search(paragraphs[-1][-1]))
            if line.voice:
                if line.voice != speaker:
                    paragraphs.append([f"{line.voice}:"])
                speaker = line.voice
            elif line.turn or not paragraphs:
                paragraphs.append([])
                speaker = None
            elif ended and not speaker and cue.start - spoken_until > _PAUSE and line.words:
                paragraphs += [] if line.words[0].startswith(_TRAILING_OFF) else [[]]
            _go_on(paragraphs[-1], line.words)
            if not paragraphs[-1]:
                paragraphs.pop()
            spoken_until = cue.end
    spoken = (words for words in paragraphs if not (len(words) == 1 and words[0].endswith(":")))
    return Article("\n\n".join(map(" ".join, spoken)))


def _go_on(said: list[str], words: list[str]) -> None:
    """Subtitlers mark a sentence that runs into the next cue with dots on both sides."""
    if said and words and said[-1].endswith(_TRAILING_OFF) and words[0].startswith(_TRAILING_OFF):
        words = [said.pop().rstrip(".…"), words[0].lstrip(".…"), *words[1:]]
    said += filter(None, words)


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
    *larger, seconds = time.replace(",", ".").split(":")[:3]
    return sum(int(count) * 60**power for power, count in enumerate(larger[::-1], 1)) + float(
        seconds
    )


def _lines(payload: str) -> Iterator[_Line]:
    first, *rest = _VOICE.split(payload.replace("\\N", "\n").replace("\\h", " "))
    for voice, marked in [(None, first), *zip(rest[::2], rest[1::2], strict=True)]:
        speech = clean_text(html.unescape(_STYLING.sub("", marked)))
        speech = _SOUND.sub("", _BRACKETED_NAME.sub(r">> \1:", speech))
        for line in re.split(r"\n| (?=>> )", speech):
            mark = _TURN.match(line := line.strip())
            line = line[mark.end() :] if mark else line
            label = None if voice else _LABEL.match(line)
            if line:
                yield _Line(
                    line.split(),
                    turn=bool(mark and mark[0]),
                    voice=voice and " ".join(html.unescape(voice).split()),
                    label=label[1] if label else None,
                )


def _with_speakers(cues: list[_Cue]) -> list[_Cue]:
    """Tells "Dana Marsh: we ..." from "Remember: we ...", and takes the name out of the words."""
    cues = _with_screen_names(cues)
    lines = [line for cue in cues for line in cue.lines]
    uses = Counter(line.label for line in lines if line.label)
    all_named = uses.total() > 2 * len(cues) / 3
    in_capitals = all(word.upper() == word for line in lines for word in line.words)

    def named(line: _Line) -> _Line:
        if not line.label:
            return line
        stands_out = line.label.isupper() and (not in_capitals or len(line.label.split()) < 3)
        if not (line.turn or stands_out or all_named or uses[line.label] > 2):
            return line
        return _Line(" ".join(line.words).partition(":")[2].split(), voice=line.label)

    return [replace(cue, lines=list(map(named, cue.lines))) for cue in cues]


def _with_screen_names(cues: list[_Cue]) -> list[_Cue]:
    """If nearly every cue opens with a label, it is a name however it is spelt."""
    labels = [_SCREEN_NAME.match(" ".join(cue.lines[0].words)) for cue in cues]
    if sum(map(bool, labels)) < max(3, 0.9 * len(cues)):
        return cues
    return [
        replace(cue, lines=[replace(cue.lines[0], label=label[1]), *cue.lines[1:]])
        if label and not (cue.lines[0].label or cue.lines[0].voice)
        else cue
        for cue, label in zip(cues, labels, strict=True)
    ]


def _without_repeats(cues: list[_Cue]) -> Iterator[_Cue]:
    """Live captions roll: each cue shows the end of the one before. Speakers repeat words too."""
    overlaps = [_overlap(*pair) for pair in pairwise(cues)]
    rolls = sum(
        size > 1 and before.words != cue.words
        for size, (before, cue) in zip(overlaps, pairwise(cues), strict=True)
    )
    rolling = rolls > len(cues) / 10
    yield from cues[:1]
    for size, cue in zip(overlaps, cues[1:], strict=True):
        repeated = size if rolling or size > 3 else 0
        lines = []
        for line in cue.lines:
            if not repeated:
                lines.append(line)
            elif repeated < len(line.words):
                lines.append(_Line(line.words[repeated:]))
            repeated = max(0, repeated - len(line.words))
        yield replace(cue, lines=lines)


def _overlap(before: _Cue, cue: _Cue) -> int:
    """How many of the words that end `before` open `cue`, if they are whole lines or several."""
    voice = cue.lines[0].voice
    others = {line.voice for line in before.lines} - {None}
    if cue.start - before.end > _LONGEST_ROLL or (voice and others and voice not in others):
        return 0
    old, new = before.words[-200:], cue.words
    whole_lines, size = set(), 0
    for line in reversed(before.lines):
        whole_lines.add(size := size + len(line.words))
    for size in range(min(len(old), len(new)), 0, -1):
        if (size in whole_lines or size > 2) and old[-size:] == new[:size]:
            return size
    return 0
