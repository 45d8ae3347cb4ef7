"""From a stream of sound to decisions. The live game and `talltale hear` both listen through this."""

import time
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from host.ears.finder import FRAME, LONGEST, PER_SECOND, Finder, Span
from host.ears.recogniser import Audio, Recogniser, Verdict
from host.language.ask import Ask, Heard

_BREATH = 35  # frames: sound that resumes this soon may be the same utterance
_BEAT = 24  # of quiet, that a doubtful call needs while people chat
_PLAIN = 0.98  # the confidence of a call that needs none
_SAME_VOICE = 8.0  # decibels
_COUNTED = "pass"  # said twice, this is two players; any other lone word is one player insisting
_FIRST_PART = 75  # the longest start of an answer that is joined to its rest


@dataclass(frozen=True)
class Decision:
    """What one utterance came to. Times are seconds of audio fed so far."""

    heard: Heard
    at: float  # when it was decided
    ms: float  # how long deciding took
    start: float
    end: float
    confidence: float = 0.0
    why: str = ""  # why it is not acted on


@dataclass(frozen=True)
class _Held:
    """A verdict that waits to see whether the speaker goes on."""

    span: Span
    ask: Ask
    verdict: Verdict
    ms: float


class Listener:
    """Finds utterances and has them decided. It keeps no clock and starts no thread."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._finder = Finder()
        self._asks: deque[tuple[int, Ask | None]] = deque([(0, None)], maxlen=64)  # with when each opened
        self._rest: Audio = np.zeros(0, np.float32)
        self._held: _Held | None = None
        self._last: _Held | None = None  # the latest decision

    def listen_for(self, ask: Ask | None) -> None:
        """Open an ask for utterances that begin from now on. With None, nothing is decided."""
        if ask is not self._asks[-1][1]:
            self._asks.append((self._finder.now, ask))

    def reset(self) -> None:
        """Forget any utterance under way, after a gap in the audio."""
        self._finder.reset()
        self._held = None

    @property
    def speaking(self) -> bool:
        """Whether an utterance is under way."""
        return self._finder.began is not None or bool(self._held and self._held.verdict.phrase)

    def feed(self, block: Audio) -> list[Decision]:
        """Take the next samples, in a block of any length."""
        audio = np.concatenate([self._rest, np.nan_to_num(block, posinf=0, neginf=0)], dtype=np.float32)
        whole = len(audio) // FRAME * FRAME
        self._rest = audio[whole:]
        return [made for frame in audio[:whole].reshape(-1, FRAME) for made in self._step(frame)]

    def _step(self, frame: Audio) -> list[Decision]:
        span = self._finder.step(frame)
        ask = self._ask_at(span.start) if span else None
        if span and ask:
            return self._take(span, ask)
        held = self._held
        if not held or self._finder.now - held.span.end < (_BEAT if held.verdict.sure else _BREATH):
            return []
        if (
            self._finder.began is not None
            and self._finder.loudest(held.span.end) > held.span.peak - _SAME_VOICE
        ):
            return []
        self._held = None
        return [self._decision(held)]

    def _take(self, span: Span, ask: Ask) -> list[Decision]:
        held, self._held = self._held, None
        made = []
        if held and held.ask.id == ask.id and abs(span.peak - held.span.peak) < _SAME_VOICE:
            first = held.span
            short = first.end - first.start <= _FIRST_PART and span.end - first.start <= LONGEST
            if short and first.pause > _BREATH and not held.verdict.sure:
                joined = self._decide(replace(first, end=span.end), held.ask)
                if joined.verdict.sure:
                    return [self._decision(joined)]
        latest = self._decide(span, ask)
        if held:
            talk = not latest.verdict.phrase and span.peak > held.span.peak - _SAME_VOICE
            if talk and held.verdict.phrase and held.ask.chatty:
                held = replace(held, verdict=Verdict(text=held.verdict.text, why="talk went straight on"))
            made.append(self._decision(held))
        verdict = latest.verdict
        if span.running or (verdict.sure and (verdict.confidence >= _PLAIN or not ask.chatty)):
            return [*made, self._decision(latest)]
        self._held = latest
        return made

    def _decide(self, span: Span, ask: Ask) -> _Held:
        if span.running:
            return _Held(span, ask, Verdict(why="too long to be an answer"), 0)
        began = time.perf_counter()
        verdict = self._recogniser.decide(self._finder.utterance(span), ask)
        return _Held(span, ask, verdict, (time.perf_counter() - began) * 1000)

    def _decision(self, held: _Held) -> Decision:
        verdict, last, self._last = held.verdict, self._last, held
        if last and _repeats(held, last):
            verdict = Verdict(text=verdict.text, confidence=verdict.confidence, why="said twice")
        meaning, who = (verdict.phrase.meaning, verdict.phrase.who) if verdict.phrase else (None, None)
        acted, maybe = (meaning, None) if verdict.sure else (None, meaning)
        heard = Heard(held.ask.id, acted, who=who, maybe=maybe, text=verdict.text)
        at, start, end = (frame / PER_SECOND for frame in (self._finder.now, held.span.start, held.span.end))
        return Decision(heard, at, held.ms, start, end, verdict.confidence, verdict.why)

    def _ask_at(self, frame: int) -> Ask | None:
        return next((ask for opened, ask in reversed(self._asks) if opened <= frame), None)


def _repeats(later: _Held, earlier: _Held) -> bool:
    phrase = later.verdict.phrase
    if not phrase or " " in phrase.text or phrase.meaning == _COUNTED or later.ask.id != earlier.ask.id:
        return False
    soon = later.span.start - earlier.span.end < _BREATH
    return soon and earlier.verdict.sure and earlier.verdict.phrase == phrase
