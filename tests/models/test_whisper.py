"""The real whisper-tiny, as it is installed."""

import json
import os
import socket
import subprocess
import sys

import ctranslate2
import numpy as np
import pytest
from tokenizers import Tokenizer

import models


def test_the_converted_model_scores_a_phrase_on_a_short_window():
    folder = models.whisper()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    model = ctranslate2.models.Whisper(str(folder), intra_threads=1)
    assert model.compute_type.startswith("int8")

    encoded = model.encode(ctranslate2.StorageView.from_array(np.zeros((1, 80, 500), np.float32)))
    start = [tokenizer.token_to_id(f"<|{name}|>") for name in ("startoftranscript", "en", "transcribe")]

    def last_token_probability(text):
        tokens = tokenizer.encode(text, add_special_tokens=False).ids
        return model.align(encoded, start, [tokens], [500])[0].text_token_probs[-1]

    assert last_token_probability(" Thank you") > 100 * last_token_probability(" Thank dog")


def test_finding_an_installed_model_imports_nothing_heavy():
    models.whisper()
    code = "import sys, models; models.whisper(); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "ctranslate2", "huggingface_hub", "rich", "ssl"} & set(imported)


def test_a_converted_folder_is_used_where_it_is():
    assert models.whisper(folder=models.whisper(), fetch=False) == models.whisper()


def test_a_broken_checkpoint_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("TALLTALE_MODELS", str(tmp_path / "store"))
    for name in ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json"):
        (tmp_path / name).write_text(json.dumps({}))
    with pytest.raises(models.ModelError, match="does not hold a usable Whisper model"):
        models.whisper(folder=tmp_path)


def test_an_unreachable_hub_is_explained_without_a_traceback(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "no_proxy": "127.0.0.1"}
        result = subprocess.run(
            [sys.executable, "-m", "host", "models", "fetch", "whisper-tiny"],
            env=os.environ | hub | {"TALLTALE_MODELS": str(tmp_path), "TALLTALE_OFFLINE": "0"},
            capture_output=True,
            text=True,
        )
    assert result.returncode == 2
    assert "Cannot fetch config.json of openai/whisper-tiny" in result.stderr
    assert "Traceback" not in result.stderr
