"""Whisper as it is run: tuned, built into graphs and kept in the cache folder. That takes seconds, once."""

from pathlib import Path

import numpy as np

import models
from host.ears.whisper.network import HEAD, STOCK_STRIDE, TUNED_STRIDE, Network, encode_silence
from host.ears.whisper.trigrams import TRIGRAMS, Trigrams
from host.ears.whisper.vocabulary import predicted
from host.ears.whisper.weights import TUNING, as_int8, read_weights, tuned
from host.networks.kept import kept

_RECIPE = b"4"  # change it with the graphs, so that older ones are not used


def prepared(model: Path, *, stock: bool = False) -> Network:
    """`model` is a folder that `models.whisper` gave. The `stock` network is untuned, and has every token."""
    ours = () if stock else (TUNING, TRIGRAMS)
    size = b"%d" % (model / models.WHISPER_WEIGHTS).stat().st_size
    parts = [_RECIPE, size, *(path.read_bytes() for path in (model / models.WHISPER_CHECKSUM, *ours))]
    return kept("whisper", parts, lambda folder: _build(model, folder, stock), Network)


def _build(model: Path, folder: Path, stock: bool) -> None:
    from host.ears.whisper.graph import write_decoder, write_encoder  # only this needs `onnx`

    published = read_weights(model)
    weights = published if stock else tuned(published)
    stride = STOCK_STRIDE if weights is published else TUNED_STRIDE
    del published
    tokens = predicted(model, None if stock else Trigrams.load().spellings)
    write_encoder(weights, folder / "encoder.onnx")
    write_decoder(weights, tokens, folder / "decoder.onnx")
    embeddings, steps = as_int8(weights, "decoder/embeddings")
    np.save(folder / "embeddings.npy", embeddings)
    silence = encode_silence(folder / "encoder.onnx", embeddings.shape[1] // HEAD, stride)
    places = weights["decoder/position_encodings/encodings"]
    silent = {"silent keys": np.array(silence.keys), "silent values": np.array(silence.values)}
    decoding = {"steps": steps, "places": places}
    np.savez(folder / "arrays.npz", allow_pickle=False, tokens=tokens, stride=stride, **decoding, **silent)
