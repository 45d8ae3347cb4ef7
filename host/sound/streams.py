"""PortAudio's two streams, each at its device's own rate. Their callbacks only move samples."""

import queue
import time
from collections import deque
from typing import Any, ClassVar

import numpy as np

from host.sound.audio import VOICE_RATE, Audio, resample
from host.sound.devices import Role, SoundDevice
from host.sound.messages import Clip, Played

STALLED = 2.0  # seconds without a callback, after which a device counts as gone
BACKLOG = 500  # callbacks' worth of samples that may wait

Traffic = queue.SimpleQueue[tuple[Audio, bool]]  # samples, and whether they overflowed or were words


class Stream:
    """An open device. Raises if it cannot be opened, or opens and then moves no samples."""

    role: ClassVar[Role]
    period: ClassVar[float]  # seconds between callbacks

    def __init__(self, device: SoundDevice) -> None:
        import sounddevice

        self.device = device
        self.traffic = Traffic()
        self._called: float | None = None
        kind = sounddevice.InputStream if self.role == "microphone" else sounddevice.OutputStream
        self._stream = kind(
            device=device.index,
            samplerate=device.rate,
            channels=min(2, device.channels(self.role)),
            dtype="float32",
            blocksize=round(device.rate * self.period),
            latency=2 * self.period,
            callback=self._callback,
        )
        self._stream.start()
        deadline = time.monotonic() + STALLED
        while self._called is None and time.monotonic() < deadline:
            time.sleep(0.005)
        if self._called is None:
            self._stream.close()
            raise TimeoutError("it opens but moves no sound")

    @property
    def stalled(self) -> bool:
        """Whether the device has stopped. PortAudio does not tell us."""
        return time.monotonic() - (self._called or 0) > STALLED

    def _callback(self, samples: Audio, _frames: int, _time: object, status: Any) -> None:
        self._called = time.monotonic()
        self._move(samples, status)

    def _move(self, samples: Audio, status: Any) -> None:
        raise NotImplementedError


class Microphone(Stream):
    """Passes on what it hears, mixed to mono."""

    role = "microphone"
    period = 0.04
    _lost = False

    def _move(self, samples: Audio, status: Any) -> None:
        if self.traffic.qsize() >= BACKLOG:
            self._lost = True
        else:
            self.traffic.put((samples.mean(axis=1), self._lost or bool(status.input_overflow)))
            self._lost = False


class Speaker(Stream):
    """Plays clips one after another, and passes on exactly what it played, silence included."""

    role = "speaker"
    period = 0.02

    def __init__(self, device: SoundDevice) -> None:
        self.gain = 1.0
        self.finished: queue.SimpleQueue[Played] = queue.SimpleQueue()
        self._waiting: deque[tuple[Clip, Audio]] = deque()
        self._playing: tuple[Clip, Audio] | None = None  # with the samples that are left of it
        self._flushed = self._newest = -1
        super().__init__(device)

    def play(self, clip: Clip) -> None:
        """Queue a clip."""
        self._newest = clip.serial
        self._waiting.append((clip, resample(clip.audio, VOICE_RATE, self.device.rate)))

    def flush(self) -> None:
        """Fade out within one block, and skip what is queued."""
        self._flushed = self._newest

    def _move(self, samples: Audio, status: Any) -> None:
        block = np.zeros(len(samples), np.float32)
        filled, words = 0, False
        while filled < len(block) and (self._playing or self._waiting):
            clip, left = self._playing or self._waiting.popleft()
            room = len(block) - filled
            if clip.serial <= self._flushed:
                left = left[: room // 2 if self._playing else 0]
                left = left * np.linspace(1, 0, len(left), dtype=np.float32)
            piece = left[:room]
            block[filled : filled + len(piece)] = piece * self.gain
            filled += len(piece)
            words |= clip.words and len(piece) > 0
            self._playing = (clip, left[room:]) if len(left) > room else None
            if self._playing is None:
                self.finished.put(Played(clip.serial))
        samples[:] = block[:, None]
        if self.traffic.qsize() < BACKLOG:
            self.traffic.put((block, words))
