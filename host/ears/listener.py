"""From a stream of sound to decisions. The live game and `talltale hear` both listen through this."""

import time
from collections import deque
from dataclasses import dataclass

import numpy as np

from host.ears.finder import FRAME, LONGEST, PER_SECOND, Finder, Span
from host.ears.recogniser import Audio, Recogniser, Utterance, Verdict
from host.language.ask import Ask, Heard

_LEAD = 15  # frames of the room before an utterance
_TAIL = 125  # frames that are heard of the end of long talk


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


class Listener:
    """Finds utterances and has them decided. It keeps no clock and starts no thread."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._finder = Finder()
        self._asks: deque[tuple[int, Ask | None]] = deque([(0, None)], maxlen=64)  # with when each opened
        self._rest: Audio = np.zeros(0, np.float32)
        self._last_end = 0

    def listen_for(self, ask: Ask | None) -> None:
        """Open an ask for utterances that begin from now on. With None, nothing is decided."""
        if ask is not self._asks[-1][1]:
            self._asks.append((self._finder.now, ask))

    def reset(self) -> None:
        """Forget any utterance under way, after a gap in the audio."""
        self._finder.reset()

    @property
    def speaking(self) -> bool:
        """Whether an utterance is under way."""
        return self._finder.began is not None

    def feed(self, block: Audio) -> list[Decision]:
        """Take the next samples, in a block of any length."""
        audio = np.concatenate([self._rest, np.nan_to_num(block, posinf=0, neginf=0)], dtype=np.float32)
        whole = len(audio) // FRAME * FRAME
        self._rest = audio[whole:]
        return [made for frame in audio[:whole].reshape(-1, FRAME) if (made := self._step(frame))]

    def _step(self, frame: Audio) -> Decision | None:
        span = self._finder.step(frame)
        ask = span and self._ask_at(span.start)
        if not span or not ask:
            return None
        began = time.perf_counter()
        verdict = Verdict(why="long talk") if span.running else self._decide(span, ask)
        self._last_end = span.end
        meaning, who = (verdict.phrase.meaning, verdict.phrase.who) if verdict.phrase else (None, None)
        acted, maybe = (meaning, None) if verdict.sure else (None, meaning)
        heard = Heard(ask.id, acted, who=who, maybe=maybe, text=verdict.text)
        at, start, end = (frames / PER_SECOND for frames in (self._finder.now, span.start, span.end))
        return Decision(
            heard, at, (time.perf_counter() - began) * 1000, start, end, verdict.confidence, verdict.why
        )

    def _decide(self, span: Span, ask: Ask) -> Verdict:
        tail = span.end - span.start > LONGEST
        start = span.end - _TAIL if tail else span.start - _LEAD
        audio = self._finder.audio(start, self._finder.now)
        return self._recogniser.decide(Utterance(audio, tail, span.pause / PER_SECOND, span.rise), ask)

    def _ask_at(self, frame: int) -> Ask | None:
        return next((ask for opened, ask in reversed(self._asks) if opened <= frame), None)
