"""What the ears make of made-up scenes, beside what was really said. The decision is fitted on these.

Whisper's evidence is kept, and its transcripts are read only when the decision is fitted. So a new
reader of sentences needs no new trials.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from host.contract.ask import Ask, Phrase
from host.contract.evidence import Evidence, Room, Scores, Transcript
from host.contract.meaning import Meaning
from host.ears.detector import FRAME
from host.ears.recogniser import RATE, Audio, Recogniser, Utterance
from host.ears.segmenter import Segmenter, Span, Stage
from host.ears.whisper.trigrams import spelt
from host.language.phrasebook import book
from host.language.sample import sample_ask
from host.understanding import bars
from host.understanding.decide import decide
from scripts.fitting.hearing.lines import BUSIEST, NAMES, seated
from scripts.fitting.hearing.party import Party
from scripts.fitting.hearing.scenes import Event, scene
from scripts.fitting.hearing.speech import Said, Speech, pick

MADE_UP = "made up"  # the kind of an ask whose answers are any few words
CONVERSATION = "conversation"  # the speaker of unbroken talk
_CHATTY = ["story", "call", "thief", "bet"]
_ANSWERED = {"yes": "yes-no", "no": "yes-no", "one": "card", "two": "card", "three": "card"}
_ACTED_AT = ("call", "yes-no", "question", "reveal", "thief")
_BYSTANDERS = ("Gwendolyn", "Bartholomew", "Ignatius")
_CALL = 60  # frames
TWO_VOICES = "Blah."  # stands for their words, as there is no telling which were meant
SCENES, _TALKS = 48, 12  # scenes in a batch; one in so many is a conversation
_AFTER_A_QUESTION = 0.08  # the share of lines that are tried as a yes or no, whatever they are
_OF_THE_BACKGROUND = 0.25  # the share that is tried
_Cut = tuple[str, list[str], list[str], str, Utterance]  # a trial that has yet to be heard


class Trial(NamedTuple):
    """One utterance at one ask."""

    kind: str
    names: list[str]  # of the players, or the answers of an ask that is made up
    said: list[str]  # each sentence that it overlaps; none if it is the background
    speaker: str
    evidence: Evidence

    @property
    def table(self) -> tuple[str, tuple[str, ...]]:
        """The kind and the names. An ask is slow to make, so players whom nobody names are left out."""
        heard = {
            word
            for text in (*self.said, *(t.text for t in self.evidence.transcripts))
            for word in spelt(text)
        }
        named = [
            name for name in self.names if self.kind == MADE_UP or {name.lower(), f"{name.lower()}'s"} & heard
        ]
        return self.kind, tuple(named if self.kind == MADE_UP else _padded(named))


def read_trials(folder: Path) -> list[Trial]:
    """All that have been gathered there."""
    rows = (row for path in sorted(folder.glob("*.json")) for row in json.loads(path.read_text()))
    return [
        Trial(kind, names, said, speaker, Evidence(tuple(map(_transcript, written)), Room(*room), wordy))
        for kind, names, said, speaker, (written, room, wordy, _) in rows
        if kind == MADE_UP or kind in book()
    ]


def _transcript(row: list[Any]) -> Transcript:
    return Transcript(row[0], row[1], Scores(*row[2]))


def _padded(names: list[str]) -> list[str]:
    return [*names, *(name for name in _BYSTANDERS if name not in names)][: max(len(names), 3)]


@lru_cache(maxsize=32)
def ask_at(kind: str, *names: str) -> Ask:
    """As the phrase book has it now."""
    if kind == MADE_UP:
        return Ask("", "", phrases=tuple(Phrase(word, Meaning(word)) for word in names))
    return sample_ask(kind, names)


def _answering(text: str) -> str:
    """The kind of ask, if any, at which an actor's line would be an answer."""
    asks = (sample_ask(kind, ("Ana", "Ben")) for kind in _ACTED_AT)
    return next((ask.kind for ask in asks if decide(Evidence.of(text), ask).heard.meaning), "")


class Trials:
    """From speakers on whom neither network was fitted."""

    def __init__(self, speech: Speech, recogniser: Recogniser) -> None:
        self._speech, self._recogniser, self._seed = speech, recogniser, 0
        self._party = Party(speech, np.random.default_rng(0))
        self._bets = [said for said in speech.synthetic if said.ask == "bet" and len(spelt(said.text)) == 3]
        self._answers = [said for text in _ANSWERED for said in speech.words.get(text, ())]
        placed = [replace(said, ask=_answering(said.text)) for said in speech.acted]
        self._acted = placed + [said for said in placed if said.ask] * 3

    def gather(self, folder: Path, batches: Iterable[int]) -> None:
        """Write a file for each of these seeds, unless it is there."""
        folder.mkdir(exist_ok=True)
        for seed in batches:
            if not (path := folder / f"{seed}.json").exists():
                self._party.rng, self._seed = np.random.default_rng(seed), seed
                cuts = [
                    cut for n in range(SCENES) for cut in (self._scene if (n + 1) % _TALKS else self._talk)()
                ]
                rows = [
                    (*labels, astuple(self._recogniser.hear(utterance, ask_at(labels[0], *labels[1]))))
                    for *labels, utterance in sorted(cuts, key=lambda cut: cut[:2])
                ]
                path.write_text(json.dumps(rows))

    def _scene(self) -> Iterator[_Cut]:
        audio, _, events = scene(self._party, self._event)
        for span, utterance in _paused(audio, events):
            met = [said for said, start, end in events if start < span.end and end > span.start]
            if met or self._party.rng.random() < _OF_THE_BACKGROUND:
                for kind, names in self._asks(met):
                    yield kind, names, [said.text for said in met], met[0].speaker if met else "", utterance

    def _talk(self) -> Iterator[_Cut]:
        party = self._party
        talk = party.heard(party.talker(40 * RATE))
        bed = party.bed(len(talk), pick(party.rng, ("quiet", "crowd")))
        audio = bed.audio + party.above(talk, bed.audio, slice(0, len(talk)), party.rng.uniform(14, 35))
        kind, names = self._table(pick(party.rng, _CHATTY), [])
        for span, utterance in _paused(party.recorded(audio)):
            if span.start * FRAME > 3 * RATE and (utterance.room.seconds < 2.5 or kind == "story"):
                yield kind, names, [], CONVERSATION, utterance

    def _event(self) -> Said | None:
        speech, rng = self._speech, self._party.rng
        draw = rng.random()
        if draw < 0.04:
            return None
        if draw < 0.07:
            return self._two_at_once()
        if draw < 0.16:
            return speech.word(rng)
        return pick(rng, self._answers if draw < 0.24 else self._acted if draw < 0.38 else speech.synthetic)

    def _two_at_once(self) -> Said:
        one, other = (pick(self._party.rng, self._bets) for _ in range(2))
        length = max(len(one.audio), len(other.audio))
        both = [np.pad(said.audio / said.audio.std(), (0, length - len(said.audio))) for said in (one, other)]
        return replace(one, text=one.text if one.text == other.text else TWO_VOICES, audio=both[0] + both[1])

    def _asks(self, met: list[Said]) -> Iterator[tuple[str, list[str]]]:
        """A real word is also tried as an answer, and as a word much like one."""
        rng, text = self._party.rng, " ".join(spelt(met[0].text)) if met else ""
        kind = (met[0].ask or _ANSWERED.get(text)) if met else pick(rng, _CHATTY)
        kind = "yes-no" if " " in text and rng.random() < _AFTER_A_QUESTION else kind
        yield self._table(kind if kind in book() else pick(rng, BUSIEST), [said.text for said in met])
        if len(met) == 1 and not kind and text.isalpha() and rng.random() < 0.6:
            rest = [pick(rng, self._speech.lexicon[:3000]), pick(rng, NAMES)]
            yield MADE_UP, [text, *rest]
            if rng.random() < 0.5:
                yield MADE_UP, [pick(rng, self._speech.spelt_like(text)), *rest]

    def _table(self, kind: str | None, texts: list[str]) -> tuple[str, list[str]]:
        """An ask is slow to make, so lines that name nobody share one table for a whole batch."""
        assert kind
        return kind, seated(np.random.default_rng(self._seed), kind, texts)


def _paused(audio: Audio, events: Sequence[Event] = ()) -> Iterator[tuple[Span, Utterance]]:
    """Each span that the listener might act on, as it would hear it, and any that one is a part of."""
    segmenter, seen = Segmenter(), set()
    for frame in audio[: len(audio) // FRAME * FRAME].reshape(-1, FRAME):
        span = segmenter.step(frame)
        if (
            not span
            or span.stage is Stage.SPEAKING
            or (span.stage < Stage.OVER and span.more > bars.GOING_ON)
        ):
            continue
        for cut in (span, span.wider) if span.stage is Stage.OVER or span.end - span.start < _CALL else ():
            if cut and (cut.start, cut.end) not in seen:
                seen.add((cut.start, cut.end))
                yield cut, segmenter.utterance(cut)
        if span.stage is Stage.OVER and any(start < span.end <= end + _CALL // 3 for _, start, end in events):
            segmenter.answered(span)
