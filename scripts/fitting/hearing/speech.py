"""Clean speech with its words, drawn from one part of the corpora."""

import json
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from host.ears.detector import FRAME
from host.ears.recogniser import RATE, Audio
from scripts.fitting.hearing.clips import ACTORS, SURROUNDINGS, Clip, Part, read_clips
from scripts.fitting.hearing.lines import written

TIMED, LEXICON = "timed-words.json", "lexicon.json"  # in the folder that `prepare` makes
Timed = tuple[str, int, int]
T = TypeVar("T")
LONGEST = int(4.5 * RATE)
_RUNS = (1, 1, 1, 2, 2, 3, 4, 5, 7, 9, 13)  # words
_LIFELIKE = 5  # more copies of the few lines in the best synthetic voices
_MADE = ("synthetic", ACTORS)
_CLOSURE = 4  # frames of quiet inside a word


@dataclass(frozen=True)
class Said:
    """One utterance, with little silence around it."""

    text: str  # as Whisper should write it; empty if nobody wrote it down
    audio: Audio
    speaker: str
    ask: str = ""


def pick(rng: np.random.Generator, among: Sequence[T]) -> T:
    """Any one."""
    return among[int(rng.integers(len(among)))]


def voiced(audio: Audio) -> NDArray[np.bool_]:
    """Which frames of clean speech have the voice in them."""
    levels = np.sqrt((np.pad(audio, (0, -len(audio) % FRAME)).reshape(-1, FRAME) ** 2).mean(axis=1))
    peak = np.quantile(levels, 0.97 if len(levels) > 250 else 1)
    loud: NDArray[np.bool_] = levels > max(0.04 * peak, min(2.5 * np.quantile(levels, 0.03), 0.15 * peak))
    at = np.flatnonzero(loud)
    for index in np.flatnonzero((np.diff(at) > 1) & (np.diff(at) <= _CLOSURE + 1)):
        loud[at[index] : at[index + 1]] = True
    return loud


class Speech:
    """Everything in one part, in memory. The judges borrow the networks' rooms, noises and music."""

    def __init__(self, made: Path, corpora: Sequence[Path], part: Part) -> None:
        clips = [
            clip
            for clip in read_clips([*corpora, made])
            if clip.part == ("networks" if clip.kind in SURROUNDINGS else part)
        ]
        with ThreadPoolExecutor() as pool:
            loaded = list(zip(clips, pool.map(Clip.read, clips), strict=True))
        self.rooms, self.noises, self.music, self.talk = (
            [audio for clip, audio in loaded if clip.kind == kind] for kind in (*SURROUNDINGS, "talk")
        )
        self.lexicon: list[str] = json.loads((made / LEXICON).read_text())
        timed: dict[str, list[Timed]] = (
            json.loads(path.read_text()) if (path := made / TIMED).exists() else {}
        )
        self._timed = [(c, audio, timed[c.path.name]) for c, audio in loaded if timed.get(c.path.name)]
        said = [(clip, _said(clip, audio)) for clip, audio in loaded if clip.kind in ("command", "phrase")]
        said = [(clip, each) for clip, each in said if len(each.audio) < LONGEST]
        self.synthetic = [each for clip, each in said if clip.source == "synthetic"]
        self.synthetic += [each for each in self.synthetic if each.speaker.startswith("kokoro")] * _LIFELIKE
        self.acted = [each for clip, each in said if clip.source == ACTORS]
        self.phrases = [each for clip, each in said if clip.source not in _MADE and clip.kind == "phrase"]
        self.words: dict[str, list[Said]] = {}  # real ones, by their text
        for clip, each in said:
            if clip.source != "synthetic" and clip.kind == "command":
                self.words.setdefault(clip.text, []).append(each)
        self._by_speaker: dict[str, list[Said]] = {}
        for _, each in said:
            if each.text and len(each.audio) < 1.5 * RATE:
                self._by_speaker.setdefault(each.speaker, []).append(each)
        self._commonness = np.cumsum([len(group) ** 0.7 for group in self.words.values()])
        self._lengths = np.cumsum([len(spans) ** 0.7 for _, _, spans in self._timed])

    def word(self, rng: np.random.Generator) -> Said:
        """A real word said on its own. The commonest are drawn less than their share."""
        return pick(rng, [*self.words.values()][_weighted(rng, self._commonness)])

    def stretch(self, rng: np.random.Generator) -> Said:
        """A few words cut from real talk."""
        while True:
            clip, audio, spans = self._timed[_weighted(rng, self._lengths)]
            run = spans[(first := rng.integers(len(spans))) : first + pick(rng, _RUNS)]
            start, end = run[0][1], run[-1][2]
            if 0.28 * RATE < end - start < LONGEST:
                return Said(written(" ".join(word for word, _, _ in run)), audio[start:end], clip.speaker)

    def spelt_like(self, word: str) -> list[str]:
        """Everyday words that are a letter or two from this one."""
        return [
            near
            for near, apart, _ in process.extract(word, self.lexicon, scorer=Levenshtein.distance)
            if apart
        ]

    def went_on(self, rng: np.random.Generator, said: Said) -> Said:
        """The same, then after a breath something else in the same voice."""
        if said.speaker not in self._by_speaker or not said.text or len(said.audio) > 2 * RATE:
            return said
        more, breath = (
            pick(rng, self._by_speaker[said.speaker]),
            np.zeros(rng.integers(RATE // 4), np.float32),
        )
        text = written(f"{said.text[:-1]}, {more.text[0].lower()}{more.text[1:]}")
        parts = [said.audio / said.audio.std(), breath, more.audio / more.audio.std()]
        return replace(said, text=text, audio=np.concatenate(parts))


def _weighted(rng: np.random.Generator, running: NDArray[np.float64]) -> int:
    return int(np.searchsorted(running, rng.uniform(0, running[-1])))


def _said(clip: Clip, audio: Audio) -> Said:
    at = np.flatnonzero(voiced(audio))
    text = clip.text
    if clip.source not in _MADE and re.search(r"(^| )[b-hj-z]( |$)", text):  # it is spelt out
        text = re.sub(r"\b([a-z])\b(?= )", r"\1,", text)
        text = re.sub(r"\b[a-z]\b", lambda letter: letter[0].upper(), text)
    trimmed = audio[max(0, at[0] - 3) * FRAME : (at[-1] + 5) * FRAME]
    return Said(written(text) if text else "", trimmed, clip.speaker, clip.ask)
