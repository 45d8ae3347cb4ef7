"""Watch whether the host's voice is getting past the echo canceller."""

from collections import deque

import numpy as np

from host.sound.audio import BLOCK, HEARING_RATE, Audio, rms
from host.sound.messages import Block

SECOND = HEARING_RATE // BLOCK  # every length here is in blocks
MEMORY = 8 * SECOND
LONGEST_DELAY = SECOND  # from the speaker to the microphone
RING = 12  # how long a room rings on after the host stops
WINDOW = 25  # what is compared at once
PROOF = 3 * SECOND  # of speech with no leak, before the canceller is trusted
ALIKE = 0.27  # the likeness from which a sound is the host's own
DREGS = 0.15  # a sound that the canceller cut to this share or less was only what it leaves of an echo
AUDIBLE = 2.5  # times the room's level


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


class Guard:
    """Trusts the canceller only while what it leaves is either faint or unlike what was played."""

    def __init__(self) -> None:
        self._blocks: deque[Block] = deque(maxlen=MEMORY)
        self._cleaned: deque[Audio] = deque(maxlen=MEMORY)
        self._room: deque[float] = deque(maxlen=5 * SECOND)  # levels while the host was silent
        self._delay = 15
        self._since_words = MEMORY
        self._unchecked = 0
        self._proof = 0

    @property
    def trusted(self) -> bool:
        """Whether it is safe to listen while the host talks."""
        return self._proof >= PROOF

    def is_echoing(self, block: Block) -> bool:
        """Take in the next block, and say whether the host's words may be in it."""
        self._blocks.append(block)
        self._since_words = 0 if block.words and rms(block.played) > 1e-4 else self._since_words + 1
        return self._echoing

    def watch(self, cleaned: Audio) -> None:
        """Take in what the canceller made of that block."""
        self._cleaned.append(cleaned)
        if not self._echoing:
            self._room.append(rms(cleaned))
            return
        self._unchecked += 1
        if self._unchecked == WINDOW:
            self._unchecked = 0
            self._measure_delay()
            self._proof = 0 if self._leaks(WINDOW, 0) else self._proof + WINDOW

    def overlaps(self, start: float) -> bool:
        """Whether the host's words were in the air at any time since `start` seconds ago."""
        return self._since_words <= start * SECOND + self._delay + RING

    def is_own(self, start: float, end: float) -> bool:
        """Whether the sound from `start` to `end` seconds ago was the host's. A plain copy ends trust."""
        if not self.overlaps(start):
            return False
        span = round(start * SECOND), max(0, round(end * SECOND))
        if self._leaks(*span):
            self._proof = 0
            return True
        heard = _stretch([block.heard for block in self._blocks], *span)
        return _loudest(_stretch(list(self._cleaned), *span)) < DREGS * _loudest(heard)

    @property
    def _echoing(self) -> bool:
        return self.overlaps(0)

    def _leaks(self, start: int, end: int) -> bool:
        sound = _stretch(list(self._cleaned), start, end)
        room = float(np.median(self._room)) if self._room else 0.0
        if rms(sound) < max(AUDIBLE * room, 3e-4):
            return False
        return likeness(sound, self._played(start, end))[0] > ALIKE

    def _measure_delay(self) -> None:
        heard = _stretch([block.heard for block in self._blocks], WINDOW, 0)
        alike, lag = likeness(heard, self._played(WINDOW, 0))
        if alike > ALIKE:
            self._delay = max(lag // BLOCK + 1, self._delay - 2)

    def _played(self, start: int, end: int) -> Audio:
        return _stretch([block.played for block in self._blocks], start + LONGEST_DELAY, end)


def _stretch(blocks: list[Audio], start: int, end: int) -> Audio:
    """The samples from `start` to `end` blocks ago, at least one block of them if there are any."""
    stop = max(1, len(blocks) - end)
    return np.concatenate(blocks[max(0, min(len(blocks) - start, stop - 1)) : stop])


def _loudest(sound: Audio) -> float:
    """The RMS that the loudest tenth of a second reaches."""
    return float(sorted(map(rms, sound.reshape(-1, BLOCK)))[-5:][0])
