"""`host.ears.whisper.network` again, in PyTorch and in batches, with a low-rank change to its matrices."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from host.ears.recogniser import RATE
from host.ears.whisper import network
from host.ears.whisper.spectrum import SILENCE, log_mel
from host.ears.whisper.weights import Weights, as_int8
from scripts.fitting.hearing.training import DEVICE

Tensor = Any
Sound = tuple[
    list[Tensor], Tensor
]  # each decoder layer's keys and values, and the log weight of each position
DEPTH = 4
NEVER = -1e4


def layers(weights: Weights) -> list[str]:
    """The names of the matrices."""
    return [name.removesuffix("/weight") for name in weights if name.endswith("/weight")]


class Model:
    """`ranks` names the matrices that may change, and in how many directions."""

    def __init__(self, weights: Weights, ranks: Mapping[str, int]) -> None:
        self.matrices = {
            layer: torch.tensor(matrix * steps[:, None], device=DEVICE).float()
            for layer in layers(weights)
            for matrix, steps in [as_int8(weights, layer)]
        }
        self._rest = {
            name: torch.tensor(w, device=DEVICE).float() for name, w in weights.items() if w.dtype.kind == "f"
        }
        self.ups: dict[str, Tensor] = {}
        self.downs: dict[str, Tensor] = {}
        self.sizes: dict[str, float] = {}
        for layer, rank in ranks.items():
            rows, columns = self.matrices[layer].shape
            self.ups[layer] = torch.zeros(rows, rank, device=DEVICE).requires_grad_()
            self.downs[layer] = (torch.randn(rank, columns, device=DEVICE) / columns**0.5).requires_grad_()
            self.sizes[layer] = float(self.matrices[layer].std()) * (2 * columns / rank) ** 0.5
        self._stride = network.TUNED_STRIDE if ranks else network.STOCK_STRIDE
        self._places = torch.tensor(network.silent_places(self._stride), device=DEVICE)
        hiss = log_mel(np.random.RandomState(0).normal(size=RATE).astype(np.float32))
        self._hiss = torch.tensor(hiss, device=DEVICE)[None]
        self._silence: list[Tensor] = []

    def settle(self) -> None:
        """Encode the silence again."""
        with torch.no_grad():
            weight = torch.zeros(1, 1, 1, network.WINDOW, device=DEVICE)
            x, kept = self._encode(self._hiss, network.WINDOW, weight, [])
            self._silence = [pairs[:, self._places] for pairs in (*kept, *self._for_decoder(x))]

    def hear(self, mel: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The encoder's output, and each position's log weight. Each spectrum is silent after its `rows`."""
        counts = rows[:, None] // 2 + 3
        count = int(counts.max())
        silent = torch.where(self._places < counts, NEVER, float(np.log(self._stride)))
        own = torch.where(torch.arange(count, device=DEVICE) < counts, 0.0, NEVER)
        weight = torch.cat([silent, own], 1)[:, None, None]
        return self._encode(mel[:, : 2 * count], count, weight, self._silence)[0], weight

    def sound(self, heard: Tensor, weight: Tensor) -> Sound:
        """What `hear` gave, as the decoder takes it."""
        pairs = zip(self._silence[DEPTH:], self._for_decoder(heard), strict=True)
        return [_after(*each) for each in pairs], weight

    def decode(
        self, sound: Sound, tokens: Tensor, past: list[Tensor] | None = None, before: Tensor = None
    ) -> tuple[Tensor, list[Tensor]]:
        """The last layer's output, and each one's keys and values. The `past` is `before` tokens long."""
        (heard, weight), count = sound, tokens.shape[1]
        places = torch.arange(count, device=DEVICE)[None]
        mask = torch.full((1, 1, count, count), NEVER, device=DEVICE).triu(1)
        if past:
            padding = torch.where(torch.arange(past[0].shape[1], device=DEVICE) < before[:, None], 0.0, NEVER)
            earlier = padding[:, None, None].expand(-1, 1, count, -1)
            mask, places = (
                torch.cat([earlier, mask.expand(len(tokens), -1, -1, -1)], -1),
                places + before[:, None],
            )
        x = (
            self.matrices["decoder/embeddings"][tokens]
            + self._rest["decoder/position_encodings/encodings"][places]
        )
        kept = []
        for index in range(DEPTH):
            own, cross = (f"decoder/layer_{index}/{part}" for part in ("self_attention", "attention"))
            query, pairs = self._linear(self._norm(x, own), f"{own}/linear_0").tensor_split([x.shape[-1]], -1)
            kept.append(_after(past[index], pairs) if past else pairs)
            x = x + self._linear(_attend(query, kept[-1], mask), f"{own}/linear_1")
            query = self._linear(self._norm(x, cross), f"{cross}/linear_0")
            pairs = heard[index].expand(len(x), -1, -1)
            x = x + self._linear(_attend(query, pairs, weight), f"{cross}/linear_2")
            x = self._feed_forward(x, f"decoder/layer_{index}")
        return self._norm(x, "decoder"), kept

    def _encode(
        self, mel: Tensor, count: int, weight: Tensor, past: list[Tensor]
    ) -> tuple[Tensor, list[Tensor]]:
        x = functional.pad(mel.float(), (0, 0, 0, 2 * count + 2 - mel.shape[1]), value=SILENCE)
        x = self._convolve(self._convolve(x, "encoder/conv1", 1), "encoder/conv2", 2)[:, :count]
        x, kept = x + self._rest["encoder/position_encodings/encodings"][:count], []
        for index in range(DEPTH):
            own = f"encoder/layer_{index}/self_attention"
            query, pairs = self._linear(self._norm(x, own), f"{own}/linear_0").tensor_split([x.shape[-1]], -1)
            kept.append(_after(past[index], pairs) if past else pairs)
            x = x + self._linear(_attend(query, kept[-1], weight), f"{own}/linear_1")
            x = self._feed_forward(x, f"encoder/layer_{index}")
        return self._norm(x, "encoder"), kept

    def _for_decoder(self, x: Tensor) -> list[Tensor]:
        return [self._linear(x, f"decoder/layer_{index}/attention/linear_1") for index in range(DEPTH)]

    def _linear(self, x: Tensor, layer: str) -> Tensor:
        flat = x.flatten(0, -2)
        y = functional.linear(flat, self.matrices[layer], self._rest[f"{layer}/bias"])
        if layer in self.ups:
            y = torch.addmm(y, flat @ self.downs[layer].T * self.sizes[layer], self.ups[layer].T)
        return y.unflatten(0, x.shape[:-1])

    def _norm(self, x: Tensor, layer: str) -> Tensor:
        gamma, beta = (self._rest[f"{layer}/layer_norm/{part}"] for part in ("gamma", "beta"))
        return functional.layer_norm(x, x.shape[-1:], gamma, beta)

    def _convolve(self, x: Tensor, layer: str, stride: int) -> Tensor:
        windows = functional.pad(x, (0, 0, 1, 1)).unfold(1, 3, stride)
        return functional.gelu(self._linear(windows.flatten(2), layer))

    def _feed_forward(self, x: Tensor, layer: str) -> Tensor:
        wide = functional.gelu(self._linear(self._norm(x, f"{layer}/ffn"), f"{layer}/ffn/linear_0"))
        return x + self._linear(wide, f"{layer}/ffn/linear_1")


def _after(past: Tensor, pairs: Tensor) -> Tensor:
    return torch.cat([past.expand(len(pairs), -1, -1), pairs], 1)


def _attend(query: Tensor, pairs: Tensor, bias: Tensor) -> Tensor:
    heads = (part.unflatten(-1, (-1, network.HEAD)).transpose(1, 2) for part in (query, *pairs.chunk(2, -1)))
    mixed = functional.scaled_dot_product_attention(*heads, attn_mask=bias.to(query.dtype))
    return mixed.transpose(1, 2).flatten(2)
