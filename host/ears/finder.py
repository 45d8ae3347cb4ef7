"""Find utterances in a stream of sound.

An utterance is a rise above the room's recent level. Its edges are judged against its own peak, so a shout
is not stretched by the murmur around it, and a word barely above the party is still found whole.
"""

from dataclasses import dataclass

import numpy as np

from host.ears.recogniser import RATE, Audio

FRAME = 320  # samples; lengths below are in frames of 20 ms
PER_SECOND = RATE // FRAME
_KEPT = 8 * PER_SECOND
_ROOM = 4 * PER_SECOND  # the room's level is that of the quieter frames in this long
_ROOM_QUANTILE = 0.35
_ONSET = 5.0  # decibels above the room
_EDGE_SHARE, _EDGE_DEPTH = 0.45, 22.0  # an edge is this share of the way up to the peak, or this far below it
_MASKED = 22.0  # so far below a sound of the last second, a rise is only its echo
_FAINTEST = -75.0  # decibels below full scale
HANG = 13  # the quiet that ends an utterance
_SHORTEST = 4
LONGEST = 4 * PER_SECOND

_TAPER = np.hanning(2 * FRAME)
_HERTZ = np.fft.rfftfreq(2 * FRAME, 1 / RATE)
_WEIGHTS = np.interp(_HERTZ, [80, 250, 4000, 8000], [0, 1, 1, 0.5]) / (FRAME * (_TAPER**2).sum())


@dataclass(frozen=True)
class Span:
    """A stretch of sound, in frames from the start of the stream."""

    start: int
    end: int
    peak: float  # decibels
    rise: float  # of the peak above the room
    pause: int  # since the last sound about as loud
    running: bool = False  # it has gone on too long to be an answer, and has not ended


class Finder:
    """Takes one frame at a time, and keeps the last few seconds."""

    def __init__(self) -> None:
        self.now = 0  # frames taken
        self._audio = np.zeros((_KEPT, FRAME), np.float32)
        self._powers = [0.0] * 3
        self._levels = np.full(_KEPT, -np.inf)  # the newest is last
        self._room = 0.0
        self._first = 0  # audio before this is from before a gap
        self._taken = 0  # sound before this belongs to an earlier span
        self.began: int | None = None  # when the sound under way set in

    def reset(self) -> None:
        """Drop the sound under way, and keep what is known of the room."""
        self.began, self._first, self._taken = None, self.now, self.now

    def audio(self, start: int, end: int) -> Audio:
        """The samples of these frames, as far as they are kept."""
        frames = np.arange(max(start, self._first, self.now - _KEPT), min(end, self.now))
        return self._audio[frames % _KEPT].ravel()

    def step(self, frame: Audio) -> Span | None:
        """Take a frame, and give the span that it completes."""
        level = self._measure(frame)
        if self.began is None:
            recent = self._levels[-PER_SECOND:]
            rising = level > recent[-6:].min() + 2
            if rising and level > max(self._room + _ONSET, recent.max() - _MASKED, _FAINTEST):
                self.began = self.now - 1
            return None
        levels = self._levels[-min(self.now - self.began, 2 * PER_SECOND) :]
        peak = float(levels.max())
        edge = max(self._room + _EDGE_SHARE * (peak - self._room), peak - _EDGE_DEPTH)
        if len(levels) > HANG and levels[-HANG:].max() <= edge:
            self.began = None
            return self._close(peak, edge)
        if (self.now - self.began) % LONGEST == 0:
            return Span(self.now - LONGEST, self.now, peak, peak - self._room, 0, running=True)
        return None

    def _measure(self, frame: Audio) -> float:
        pair = np.concatenate([self._audio[(self.now - 1) % _KEPT], frame])
        self._audio[self.now % _KEPT] = frame
        self.now += 1
        power = float((np.abs(np.fft.rfft(pair * _TAPER)) ** 2 * _WEIGHTS).sum())
        self._powers = [*self._powers[1:], power]
        self._levels[:-1] = self._levels[1:]
        self._levels[-1] = level = 10 * np.log10(sum(self._powers) / 3 + 1e-10)
        if self.now % 5 == 1:
            recent = np.sort(self._levels[-min(self.now, _ROOM) :])
            self._room = float(recent[int(len(recent) * _ROOM_QUANTILE)])
        return float(level)

    def _close(self, peak: float, edge: float) -> Span | None:
        oldest = self.now - _KEPT
        loud = np.flatnonzero(self._levels > edge) + oldest
        own = loud[loud >= self._taken]
        if len(own) == 0:
            return None
        breaks = np.flatnonzero(np.diff(own) > HANG)
        own = own[breaks[-1] + 1 :] if len(breaks) else own
        if len(own) < _SHORTEST:
            return None
        start, end = int(own[0]), int(own[-1]) + 1
        self._taken = end
        before = np.flatnonzero(self._levels[: start - oldest] > max(edge, peak - 8)) + oldest
        pause = start - int(before[-1]) if len(before) else _KEPT
        return Span(start, end, peak, peak - self._room, pause)
