"""Whisper's encoder and decoder in int8, arranged for short utterances and for many guesses at once.

Whisper was trained on 30 s windows and does worse without the silence that fills them. So that silence is
encoded once, and every utterance attends to a sample of it, weighted to stand for the whole. A word then
costs what its own length does. The decoder takes a tree of tokens, so phrases share their beginnings.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from host.ears.recogniser import RATE, Audio
from host.ears.whisper.spectrum import SILENCE, Floats, log_mel
from host.networks.running import session

HEAD = 64
WINDOW = 1500  # positions in Whisper's 30 s
STOCK_STRIDE, TUNED_STRIDE = 10, 30  # of the silence, one position in so many is kept
_NEVER = np.float32(-1e4)


@dataclass(frozen=True)
class Memory:
    """The keys and values of each layer, for tokens or sound that the decoder attends to."""

    keys: Sequence[Floats]  # head, channel, position
    values: Sequence[Floats]  # head, position, channel

    @classmethod
    def empty(cls, layers: int, heads: int) -> "Memory":
        """Of nothing."""
        keys, values = (heads, HEAD, 0), (heads, 0, HEAD)
        return cls([np.zeros(keys, np.float32)] * layers, [np.zeros(values, np.float32)] * layers)

    def named(self, name: str) -> dict[str, Floats]:
        """As inputs of a graph."""
        sides = {"keys": self.keys, "values": self.values}
        return {f"{name} {side} {i}": array for side in sides for i, array in enumerate(sides[side])}


@dataclass(frozen=True)
class Encoded:
    """One utterance as the decoder hears it."""

    memory: Memory
    weight: Floats  # the log of how many positions each one stands for


class Network:
    """The model in a folder that `prepared` gave. It predicts `tokens`, and any rare ones given to it."""

    def __init__(self, folder: Path) -> None:
        self._encoder, self._decoder = session(folder / "encoder.onnx"), session(folder / "decoder.onnx")
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")  # few of them are ever read
        with np.load(folder / "arrays.npz") as arrays:
            self.tokens: NDArray[np.int64] = arrays["tokens"]
            self._steps, self._places = arrays["steps"], arrays["places"]
            self._stride = int(arrays["stride"])
            self._silence = Memory(list(arrays["silent keys"]), list(arrays["silent values"]))
        self._depth = len(self._decoder.get_outputs()) // 2
        self.blank = Memory.empty(self._depth, self._places.shape[1] // HEAD)
        self.murmur = self.encode(log_mel(murmur()))  # sound with no words in it

    def embed(self, tokens: Sequence[int]) -> Floats:
        """A row for each token."""
        ids = np.array(tokens, np.int64)
        return np.asarray(self._embeddings[ids] * self._steps[ids, None], np.float32)

    def encode(self, mel: Floats) -> Encoded:
        """Hear a log-mel spectrum, a row for each 10 ms."""
        count = _positions(mel)
        silent = np.where(count > silent_places(self._stride), _NEVER, np.log(self._stride))
        weight = np.r_[silent, np.zeros(count)].astype(np.float32)
        out = _encode(self._encoder, mel, count, self._silence, weight)
        return Encoded(Memory(out.keys[-self._depth :], out.values[-self._depth :]), weight)

    def decode(
        self,
        sound: Encoded,
        past: Memory,
        tokens: Sequence[int],
        sees: NDArray[np.bool_],
        wanted: Sequence[int],
        rare: Sequence[int] = (),
    ) -> tuple[Memory, Floats]:
        """Add tokens to `past`, and give the log odds of each output after the `wanted` ones.

        `sees` has a row for each new token, marking itself and its ancestors among the old and the new.
        """
        feed: dict[str, Any] = {
            "x": self.embed(tokens) + self._places[sees.sum(axis=1) - 1],
            "mask": np.where(sees, np.float32(0), _NEVER),
            "weight": sound.weight,
            "wanted": np.array(wanted, np.int64),
            "rare": self.embed(rare).T,
        }
        *out, odds = self._decoder.run(None, feed | past.named("past") | sound.memory.named("sound"))
        return Memory(out[::2], out[1::2]), odds


def silent_places(stride: int) -> NDArray[np.int64]:
    """The positions that stand for all those after a second of sound."""
    return np.arange(53 + stride // 2, WINDOW, stride)


def encode_silence(encoder: Path, heads: int, stride: int) -> Memory:
    """The sample of a full window. It takes seconds on a Pi."""
    opened, hiss = session(encoder), np.random.RandomState(0).normal(size=RATE).astype(np.float32)
    nothing = Memory.empty(len(opened.get_outputs()) // 2, heads)
    whole = _encode(opened, log_mel(hiss), WINDOW, nothing, np.zeros(WINDOW, np.float32))
    places = silent_places(stride)
    keys = [np.ascontiguousarray(keys[..., places]) for keys in whole.keys]
    return Memory(keys, [np.ascontiguousarray(values[:, places]) for values in whole.values])


def _encode(encoder: Any, mel: Floats, count: int, past: Memory, weight: Floats) -> Memory:
    padded = np.pad(mel, ((0, 2 * count + 2 - len(mel)), (0, 0)), constant_values=SILENCE)
    feed = {"mel": np.ascontiguousarray(padded.T[None]), "places": np.arange(count), "weight": weight}
    out = encoder.run(None, feed | past.named("past"))
    return Memory(out[::2], out[1::2])


def _positions(mel: Floats) -> int:
    """One for each 20 ms, and a few for the step into silence."""
    return len(mel) // 2 + 3


def murmur() -> Audio:
    """A swell of noise with the tilt of a voice. Plain hiss would be taken for an S."""
    hertz = np.arange(RATE // 2 + 1)
    tilt = hertz / np.hypot(hertz, 130) / np.hypot(hertz, 270)
    noise = np.fft.irfft(np.fft.rfft(np.random.RandomState(0).normal(size=RATE)) * tilt)
    return np.asarray(noise * (0.15 + np.hanning(RATE) ** 4), np.float32)
