"""From a stream of sound to decisions. The live game and `talltale hear` both listen through this."""

import time
from dataclasses import dataclass

import numpy as np

from host.ears.recogniser import RATE, Audio, Recogniser, Utterance
from host.language.ask import Ask, Heard

FRAME = 320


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
        self._ask: Ask | None = None
        self._frames = 0
        self.reset()

    def listen_for(self, ask: Ask | None) -> None:
        """Open an ask for utterances that begin from now on. With None, nothing is decided."""
        self._ask = ask

    def reset(self) -> None:
        """Forget any utterance under way, after a gap in the audio."""
        self._rest: Audio = np.zeros(0, np.float32)
        self._kept: list[Audio] = []
        self._levels: list[float] = []
        self._began: Ask | None = None
        self._quiet = 0

    @property
    def speaking(self) -> bool:
        """Whether an utterance is under way."""
        return self._began is not None

    def feed(self, block: Audio) -> list[Decision]:
        """Take the next samples, in a block of any length."""
        audio = np.concatenate([self._rest, block])
        whole = len(audio) // FRAME * FRAME
        self._rest = audio[whole:]
        return [made for frame in audio[:whole].reshape(-1, FRAME) if (made := self._step(frame))]

    def _step(self, frame: Audio) -> Decision | None:
        self._frames += 1
        level = float(10 * np.log10(np.mean(frame**2) + 1e-9))
        self._levels = [*self._levels[-400:], level]
        self._quiet = 0 if level > np.median(self._levels) + 9 else self._quiet + 1
        self._kept.append(frame)
        if self._began is None:
            self._kept = self._kept[-15:]
            self._began = None if self._quiet else self._ask
            return None
        if self._quiet < 18 and len(self._kept) < 240:
            return None
        ask, self._began, audio = self._began, None, np.concatenate(self._kept)
        began = time.perf_counter()
        verdict = self._recogniser.decide(Utterance(audio), ask)
        meaning, who = (verdict.phrase.meaning, verdict.phrase.who) if verdict.phrase else (None, None)
        acted, maybe = (meaning, None) if verdict.sure else (None, meaning)
        heard = Heard(ask.id, acted, who=who, maybe=maybe, text=verdict.text)
        at, ms = self._frames * FRAME / RATE, (time.perf_counter() - began) * 1000
        return Decision(heard, at, ms, at - len(audio) / RATE, at, verdict.confidence, verdict.why)
