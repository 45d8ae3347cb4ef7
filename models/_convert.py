"""Turn a published Whisper checkpoint into an int8 CTranslate2 model, with NumPy alone."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from models._store import ModelError

Array = NDArray[np.float32]


def convert(checkpoint: Path, target: Path) -> Path:
    """Write the model and its tokenizer into the empty folder `target`."""
    try:
        spec = _spec(checkpoint)
        spec.validate()
    except (KeyError, TypeError, ValueError, SafetensorError) as error:
        raise ModelError(f"{checkpoint} does not hold a usable Whisper model: {error!r}.") from error
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(checkpoint / "tokenizer.json", target / "tokenizer.json")
    return target


class _Weights:
    """The checkpoint's tensors, copied into a spec's layers by the prefix of their names."""

    def __init__(self, path: Path) -> None:
        self._tensors = load_file(path)

    def take(self, name: str) -> Array:
        return np.asarray(self._tensors[f"model.{name}"], dtype=np.float32)

    def norm(self, layer: Any, name: str) -> None:
        layer.gamma, layer.beta = self.take(f"{name}.weight"), self.take(f"{name}.bias")

    def linear(self, layer: Any, *names: str) -> None:
        """Fill one layer from several that CTranslate2 runs as one. Whisper's keys have no bias."""
        weights = [self.take(f"{name}.weight") for name in names]
        biases = [
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self.take(f"{name}.bias")
            for name, weight in zip(names, weights, strict=True)
        ]
        layer.weight, layer.bias = np.concatenate(weights), np.concatenate(biases)

    def attention(self, layer: Any, name: str, *groups: str) -> None:
        """`groups` says which of the query, key and value projections are fused: "qkv", or "q" and "kv"."""
        self.norm(layer.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(layer.linear, (*groups, ["out"]), strict=True):
            self.linear(linear, *(f"{name}.{part}_proj" for part in group))

    def stack(self, side: Any, name: str) -> None:
        """What the encoder and the decoder have in common."""
        side.position_encodings.encodings = self.take(f"{name}.embed_positions.weight")
        self.norm(side.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(side.layer):
            prefix = f"{name}.layers.{index}"
            self.attention(layer.self_attention, f"{prefix}.self_attn", "qkv")
            self.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
            self.linear(layer.ffn.linear_0, f"{prefix}.fc1")
            self.linear(layer.ffn.linear_1, f"{prefix}.fc2")


def _spec(checkpoint: Path) -> Any:
    shape, generation, tokenizer = (
        json.loads((checkpoint / f"{name}.json").read_bytes())
        for name in ("config", "generation_config", "tokenizer")
    )
    weights = _Weights(checkpoint / "model.safetensors")
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    weights.stack(spec.encoder, "encoder")
    weights.linear(spec.encoder.conv1, "encoder.conv1")
    weights.linear(spec.encoder.conv2, "encoder.conv2")
    weights.stack(spec.decoder, "decoder")
    for index, layer in enumerate(spec.decoder.layer):
        weights.attention(layer.attention, f"decoder.layers.{index}.encoder_attn", "q", "kv")
    embeddings = weights.take("decoder.embed_tokens.weight")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings

    spec.register_vocabulary(_vocabulary(tokenizer, len(embeddings)))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    return spec


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    """The tokens in order. Older tokenizers leave out the timestamps at the end."""
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step / 50:.2f}|>" for step in range(size - len(tokens))]
