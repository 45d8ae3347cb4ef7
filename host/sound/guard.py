"""Watch whether the host's voice is getting past the echo canceller."""

from collections import deque
from typing import NamedTuple

import numpy as np

from host.sound.audio import BLOCK, HEARING_RATE, Audio, rms
from host.sound.messages import Block

SECOND = HEARING_RATE // BLOCK  # every length here is in blocks
MEMORY = 8 * SECOND
LONGEST_DELAY = SECOND  # from the speaker to the microphone
RING = 12  # how long a room rings on after the host stops
WINDOW = 25  # what is compared at once
PROOF = 4 * SECOND  # of speech with no leak, before the canceller is trusted
ALIKE = 0.27  # the likeness from which the canceller has failed
SUSPECT = 0.21  # and from which one utterance is thrown away; a player's stays under 0.15
AUDIBLE = 2.5  # times the room's level
DREGS = 0.13  # a sound that the canceller cuts to this share is only what it leaves of an echo
MUFFLED, PROMINENT = 0.4, 4  # one cut to this share must be so many times what it usually leaves


def likeness(sound: Audio, played: Audio) -> tuple[float, int]:
    """How much `sound` is a copy of some stretch of `played`, from 0 to 1, and how many samples it lags.

    Both end at the same moment. Their spectra are partly flattened, or any two vowels would be alike.
    """
    size = 1 << len(played).bit_length()
    spectra = [np.fft.rfft(signal, size) for signal in (sound, played)]
    sound, played = (
        np.fft.irfft(spectrum / (np.abs(spectrum) + 1e-6) ** 0.6)[: len(signal)].astype(np.float32)
        for spectrum, signal in zip(spectra, (sound, played), strict=True)
    )
    places = len(played) - len(sound) + 1
    products = np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(sound, size).conj())[:places]
    total = np.concatenate([[0], np.cumsum(np.square(played, dtype=np.float64))])
    energy = total[len(sound) :] - total[:places]
    scores = np.abs(products) / np.sqrt((energy + 0.05 * energy.max()) * np.sum(np.square(sound)) + 1e-12)
    return float(scores.max()), places - 1 - int(scores.argmax())


class Moment(NamedTuple):
    """One block at each stage."""

    played: Audio
    heard: Audio
    filtered: Audio  # after the linear stage
    cleaned: Audio  # as the recogniser gets it


class Guard:
    """Trusts the canceller only while what it leaves is either faint or unlike what was played."""

    def __init__(self) -> None:
        self._moments: deque[Moment] = deque(maxlen=MEMORY)
        self._room: deque[float] = deque(maxlen=5 * SECOND)  # levels while the host was silent
        self._leftovers: deque[float] = deque(maxlen=MEMORY)  # and while it spoke
        self._delay = 15
        self._since_words = 2 * MEMORY
        self._unchecked = 0
        self._proof = 0

    @property
    def trusted(self) -> bool:
        """Whether it is safe to listen while the host talks."""
        return self._proof >= PROOF

    @property
    def echoing(self) -> bool:
        """Whether the host's words may be in the air."""
        return self._since_words <= self._delay + RING

    def watch(self, block: Block, filtered: Audio, suppressed: Audio) -> Audio:
        """Take in a block and what each stage of the canceller made of it. Returns the one to listen to."""
        self._since_words = 0 if block.words and rms(block.played) > 1e-4 else self._since_words + 1
        cleaned = (
            suppressed if self.echoing else filtered
        )  # a chime is no word, and a call may follow hard on it
        self._moments.append(Moment(block.played, block.heard, filtered, cleaned))
        (self._leftovers if self.echoing else self._room).append(rms(cleaned))
        self._unchecked += self.echoing
        if self._unchecked == WINDOW:
            self._unchecked = 0
            self._check()
        return cleaned

    def is_own(self, length: int) -> bool:
        """Whether the sound in the last so many blocks was the host's."""
        if self._since_words > length + self._delay + RING:
            return False
        sound, played = self._recent(length)
        left = _loudest(sound.cleaned)
        share = left / (_loudest(sound.heard) + 1e-9)
        stands_out = left > PROMINENT * np.percentile(self._leftovers or [0.0], 70)
        if share < DREGS or (share < MUFFLED and not stands_out):
            return True
        return likeness(sound.filtered, played)[0] > SUSPECT

    def _check(self) -> None:
        sound, played = self._recent(WINDOW)
        alike, lag = likeness(sound.heard, played)
        if alike > ALIKE:
            self._delay = max(lag // BLOCK + 1, self._delay - 2)
        audible = rms(sound.cleaned) > max(AUDIBLE * np.median(self._room or [0.0]), 3e-4)
        leaks = audible and likeness(sound.cleaned, played)[0] > ALIKE
        self._proof = 0 if leaks else self._proof + WINDOW

    def _recent(self, length: int) -> tuple[Moment, Audio]:
        """The last blocks joined up, and all that was played whose echo may be in them."""
        moments = list(self._moments)
        joined = Moment(*map(np.concatenate, zip(*moments[-max(1, length) :], strict=True)))
        return joined, np.concatenate([moment.played for moment in moments[-length - LONGEST_DELAY :]])


def _loudest(sound: Audio) -> float:
    """The RMS that the loudest tenth of a second reaches."""
    return sorted(map(rms, sound.reshape(-1, BLOCK)))[-5:][0]
