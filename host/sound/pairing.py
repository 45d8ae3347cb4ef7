"""Lay what the speaker played beside what the microphone heard, for the echo canceller."""

from collections import deque

import numpy as np
import soxr

from host.sound.audio import BLOCK, HEARING_RATE, Audio
from host.sound.messages import Block

WATCH = 100  # blocks over which the speaker's lead is judged
LONGEST_LEAD = HEARING_RATE  # samples; beyond this the microphone has stalled


class Pairing:
    """Joins two streams that have their own rates and clocks into `Block`s.

    The canceller needs each played sample before its echo, and a steady delay between them. So played
    samples wait in a queue that is padded when it runs dry and cut only if it never comes near to that.
    """

    def __init__(self, microphone_rate: int, speaker_rate: int) -> None:
        self._from_microphone = soxr.ResampleStream(microphone_rate, HEARING_RATE, 1, quality="LQ")
        self._from_speaker = soxr.ResampleStream(speaker_rate, HEARING_RATE, 1, quality="LQ")
        self._heard: Audio = np.zeros(0, np.float32)
        self._played: Audio = np.zeros(0, np.float32)
        self._words = 0  # how far into `_played` there is speech
        self._gap = False
        self._leads: deque[int] = deque(maxlen=WATCH)

    def played(self, samples: Audio, words: bool) -> None:
        """Take in what has just gone to the speaker."""
        self._played = np.concatenate([self._played, self._from_speaker.resample_chunk(samples)])
        if words:
            self._words = len(self._played)
        if len(self._played) > LONGEST_LEAD:
            self._take(len(self._played) - BLOCK)

    def heard(self, samples: Audio, gap: bool) -> list[Block]:
        """Take in what has just come from the microphone, and give the blocks that it completes."""
        self._gap |= gap
        samples = np.nan_to_num(samples, posinf=1, neginf=-1)
        self._heard = np.concatenate([self._heard, self._from_microphone.resample_chunk(samples)])
        blocks = []
        while len(self._heard) >= BLOCK:
            heard, self._heard = self._heard[:BLOCK], self._heard[BLOCK:]
            words = self._words > 0
            played = self._take(BLOCK) if len(self._played) >= BLOCK else np.zeros(BLOCK, np.float32)
            blocks.append(Block(heard, played, words, self._gap))
            self._gap = False
            self._leads.append(len(self._played))
            if len(self._leads) == WATCH and min(self._leads) >= 2 * BLOCK:
                self._take(min(self._leads) - BLOCK // 2)
                self._leads.clear()
        return blocks

    def _take(self, count: int) -> Audio:
        taken, self._played = self._played[:count], self._played[count:]
        self._words = max(0, self._words - count)
        return taken
