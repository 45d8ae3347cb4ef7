"""Take the host's own sound out of the microphone's.

WebRTC's canceller removes an echo well, but when the echo is the louder it also mutes whoever talks over it.
So a linear filter goes first. It spares a player's voice, and leaves WebRTC's only a faint echo to remove.
"""

import numpy as np
from pywebrtc_audio import EchoCanceller

from host.sound.audio import BLOCK, HEARING_RATE, Audio

SPAN = 32  # blocks of delay and reverberation that the filter covers: 640 ms
DOUBT = 0.1  # the variance of each weight before anything is known
WANDER = 3e-3  # how much of the echo path is expected to change in one block


class EchoPath:
    """A Kalman filter, by blocks in the frequency domain, that learns the way from speaker to microphone."""

    def __init__(self) -> None:
        self._played = np.zeros((SPAN, BLOCK + 1), np.complex64)  # spectra, newest first
        self._weights = np.zeros_like(self._played)
        self._doubt = np.full(self._played.shape, DOUBT, np.float32)
        self._unexplained = np.zeros(BLOCK + 1, np.float32)  # the room's own power, which slows learning
        self._previous: Audio = np.zeros(BLOCK, np.float32)

    def subtract(self, heard: Audio, played: Audio) -> Audio:
        """One block of the microphone, less the echo that is expected in it."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        echo = np.fft.irfft((self._weights * self._played).sum(axis=0))[BLOCK:]
        rest = np.asarray(heard - echo, np.float32)
        self._learn(rest)
        return rest

    def _learn(self, rest: Audio) -> None:
        error = np.fft.rfft(np.concatenate([np.zeros(BLOCK, np.float32), rest]))
        self._unexplained = 0.6 * self._unexplained + 0.4 * np.abs(error) ** 2
        power = np.abs(self._played) ** 2
        step = self._doubt / (0.5 * (self._doubt * power).sum(axis=0) + 0.8 * self._unexplained + 1e-7)
        change = np.fft.irfft(step * self._played.conj() * error)
        change[:, BLOCK:] = 0  # the half that would wrap around
        self._weights += np.fft.rfft(change)
        strength = np.abs(self._weights) ** 2
        # A jump in the delay moves weight to a neighbouring block, so doubt spreads to those too.
        spread = np.pad(strength.mean(axis=1), 1)
        nearby = 0.1 * (spread[:-2] + 3 * spread[1:-1] + spread[2:]) + 1e-5
        self._doubt = self._doubt * (1 - 0.25 * step * power) + WANDER * (strength + nearby[:, None])
        np.minimum(self._doubt, 10 * DOUBT + strength, out=self._doubt)


class Canceller:
    """Both stages. It rests, at no cost, while the speaker is silent."""

    def __init__(self) -> None:
        self._path = EchoPath()
        self._webrtc = EchoCanceller(HEARING_RATE)
        self._silent = SPAN + 1  # blocks since the speaker sounded

    def clean(self, heard: Audio, played: Audio) -> tuple[Audio, Audio]:
        """One block after the linear stage, and after both."""
        self._silent = 0 if np.abs(played).max() > 1e-5 else self._silent + 1
        if self._silent > SPAN:
            return heard, heard
        rest = self._path.subtract(heard, played)
        return rest, self._webrtc.process(np.clip(rest, -1, 1), played)
