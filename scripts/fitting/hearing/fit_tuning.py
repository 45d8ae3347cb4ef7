"""Tune whisper-tiny to a party. It needs PyTorch.

The model learns to write what the nearest voice said, after an ask's prompt and with none. So that it does
not just learn these sentences, its encoder must also give what the stock one gives for the clean speech.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

import models
from host.ears.whisper.network import murmur
from host.ears.whisper.spectrum import BANDS, log_mel
from host.ears.whisper.trigrams import Trigrams
from host.ears.whisper.vocabulary import Vocabulary, predicted
from host.ears.whisper.weights import Weights, fingerprint, read_weights
from scripts.fitting.hearing.lessons import GROUP, Lessons
from scripts.fitting.hearing.speech import Speech
from scripts.fitting.hearing.training import (
    DEVICE,
    Kept,
    descend,
    in_bytes,
    on_device,
    with_earlier,
)
from scripts.fitting.hearing.whisper_model import Model, Tensor, layers

RATE_OF_LEARNING = 8e-4
LIKE_STOCK = 10.0  # the weight of the encoder's loss
_WARP = 1.0  # bands
_TOGETHER = 1000 if DEVICE == "cuda" else 4  # utterances of like length, as padding costs a processor dear


def ranks(weights: Weights) -> dict[str, int]:
    """Most of the change is in the encoder. A freer decoder would learn sentences by heart."""
    return {
        layer: 26 if layer.startswith("encoder") else 7
        for layer in layers(weights)
        if "embeddings" not in layer
    }


def _warped(*spectra: Tensor) -> list[Tensor]:
    """As if from another throat: the bands of each utterance slide up or down, alike in all the spectra."""
    bands = torch.arange(BANDS, device=DEVICE)
    slides = _WARP * torch.randn(len(spectra[0]), 1, 5, device=DEVICE)
    slides[..., -1] = 0
    sources = (bands + functional.interpolate(slides, BANDS, mode="linear")).clamp(0, BANDS - 1)
    shares = (1 - (sources - bands[:, None]).abs()).clamp(0)
    return [each.float() @ shares for each in spectra]


class Tutor:
    """The model that is tuned, beside the stock one."""

    def __init__(self, weights: Weights, vocabulary: Vocabulary, usual: NDArray[np.int64]) -> None:
        """The right tokens compete only with the `usual` ones, as they do in a game."""
        self._usual = torch.tensor(np.flatnonzero(np.isin(vocabulary.tokens, usual)), device=DEVICE)
        self.model, self._stock = Model(weights, ranks(weights)), Model(weights, {})
        self._outputs = self.model.matrices["decoder/embeddings"][torch.tensor(vocabulary.tokens)]
        wordless = log_mel(murmur())
        self._wordless = on_device([wordless[None], np.array([len(wordless)])])
        self._steps = 0

    def lessons(self, kept: Kept) -> Iterator[Tensor]:
        """The losses on a new batch. A graphics card has time for two earlier ones too."""
        for noisy, clean, *rest in with_earlier(kept, min(2, len(kept) // 20) * (DEVICE == "cuda")):
            yield self.losses(*_warped(noisy, clean), *rest)

    def losses(self, *batch: Tensor) -> Tensor:
        """With the prompt, without it, and of the encoder."""
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            if not self._steps:
                self._stock.settle()
            if self._steps % 40 == 0:
                self.model.settle()
            self._steps += 1
            return self._losses(*batch)

    def _losses(self, *batch: Tensor) -> Tensor:
        noisy, clean, rows, spoken, prompts, sizes, tokens, wanted = batch
        model, errors, apart = self.model, [], []
        past = model.decode(model.sound(*model.hear(*self._wordless)), prompts)[1]
        columns, among = torch.unique(
            torch.cat([wanted.flatten().clamp(0), self._usual]), return_inverse=True
        )
        outputs, among = self._outputs[columns], among[: wanted.numel()].view_as(wanted)
        for some in rows.argsort().split(_TOGETHER):
            heard, weight = model.hear(noisy[some], rows[some])
            width, group = int((wanted[some] >= 0).nonzero()[:, 1].max()) + 1, some // GROUP
            sound, given, asked = model.sound(heard, weight), tokens[some, :width], wanted[some, :width] >= 0
            prompted = model.decode(sound, given, [pairs[group] for pairs in past], sizes[group])[0]
            odds = torch.cat([prompted[asked], model.decode(sound, given)[0][asked]]) @ outputs.T
            each = functional.cross_entropy(odds, among[some, :width][asked].repeat(2), reduction="none")
            errors.append(each.view(2, -1) * (asked * asked.sum(1, keepdim=True) ** -0.5)[asked])
            with torch.no_grad():
                ideal = self._stock.hear(clean[some], rows[some])[0]
            counted = (torch.arange(ideal.shape[1], device=DEVICE) < rows[some, None] // 2) & spoken[
                some, None
            ]
            apart.append((1 - functional.cosine_similarity(heard, ideal, -1))[counted])
        return torch.cat(
            [torch.cat(errors, 1).sum(1) / len(rows), LIKE_STOCK * torch.cat(apart).mean()[None]]
        )

    def load(self, path: Path) -> None:
        """Go on from a change that `save` wrote."""
        with np.load(path) as stored, torch.no_grad():
            for layer, size in self.model.sizes.items():
                down = stored[f"{layer} down"].astype(np.float32)
                lengths = np.linalg.norm(down, axis=1)
                up = stored[f"{layer} up"] * stored[f"{layer} step"] * lengths / size
                self.model.ups[layer].copy_(torch.tensor(up))
                self.model.downs[layer].copy_(torch.tensor(down / lengths[:, None]))

    def save(self, path: Path, weights: Weights) -> None:
        """Write the change."""
        stored: dict[str, Any] = {"model": fingerprint(weights)}
        for layer, size in self.model.sizes.items():
            stored[f"{layer} up"], up_step = in_bytes(self.model.ups[layer], 0)
            stored[f"{layer} down"], down_step = in_bytes(self.model.downs[layer], 1)
            stored[f"{layer} step"] = up_step.ravel() * down_step.ravel() * size
        np.savez_compressed(path, **stored)


def fit_tuning(speech: Speech, other: Speech, kept: Path, minutes: float, seed: int) -> None:
    """Go on from the change in `kept`, if there is one. It is written when best on `other` speech."""
    folder, size = models.whisper(), 160 if DEVICE == "cuda" else 32
    weights, vocabulary = read_weights(folder), Vocabulary(folder, predicted(folder, None))
    exam = Lessons(other, vocabulary, size)
    questions = [on_device(exam.batch(number)) for number in range(4)]
    torch.manual_seed(seed)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would compile again for each length
    tutor, best = Tutor(weights, vocabulary, predicted(folder, Trigrams.load().spellings)), np.inf
    if kept.exists():
        tutor.load(kept)
    parameters = [*tutor.model.ups.values(), *tutor.model.downs.values()]
    batches = Lessons(speech, vocabulary, size).batch
    for _ in descend(parameters, tutor.lessons, batches, RATE_OF_LEARNING, minutes, seed):
        with torch.no_grad():
            marks = torch.stack([tutor.losses(*batch) for batch in questions]).mean(0).cpu().numpy()
        print("  on other speakers", marks.round(3), flush=True)
        if marks.sum() < best:
            best = marks.sum()
            tutor.save(kept, weights)
