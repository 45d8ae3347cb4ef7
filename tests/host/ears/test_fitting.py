"""The parts of the fitting scripts that must agree with the product, or that keep its figures honest."""

from types import SimpleNamespace

import numpy as np
import pytest

from host.ears.detector import FRAME, Detector, features
from host.ears.recogniser import RATE
from host.language.sample import sample_ask
from host.understanding.decide.clarity import judge
from scripts.fitting.hearing.clips import NEW_VOICES, read_clips
from scripts.fitting.hearing.fit_clarity import examples, fit, fit_on, meant
from scripts.fitting.hearing.scenes import given, measured
from scripts.fitting.hearing.speech import Said
from scripts.fitting.hearing.trials import Trials, read_trials
from tests.rigs.party import NAMES, NEWS, VOICES, murmur, music, said, table, whisper


def test_no_speaker_or_room_is_both_fitted_on_and_held_out(tmp_path):
    rows = ["path\tkind\ttext\tspeaker\tsource"]
    rows += [f"{kind}{n}\t{kind}\t\tperson {n % 40}\town" for n in range(80) for kind in ("command", "talk")]
    rows += [f"room{n}\troom\t\thall {n % 8}\town" for n in range(24)]
    rows += [f"said{n}\tcommand\t\t{voice}\tsynthetic" for n, voice in enumerate(NEW_VOICES)]
    (tmp_path / "manifest.tsv").write_text("\n".join(rows))
    parts = {(clip.speaker, clip.part) for clip in read_clips([tmp_path])}
    assert len(parts) == len(dict(parts))
    held_out = [speaker for speaker, part in parts if part == "held out"]
    assert set(NEW_VOICES) < set(held_out)
    assert sum(speaker.startswith("hall") for speaker in held_out) == 2
    assert 5 <= sum(speaker.startswith("person") for speaker in held_out) <= 15


def test_the_detector_is_fitted_on_what_it_is_given_live(monkeypatch):
    monkeypatch.setattr("host.ears.detector._SKIPPED", 0)
    audio, seen, detector = table("Pass.", snr=15)[: 120 * FRAME], [], Detector()
    monkeypatch.setattr(
        "host.ears.detector.features", lambda *parts: seen.append(features(*parts)) or seen[-1]
    )
    for frame in audio.reshape(-1, FRAME):
        detector.read(frame)
    assert np.allclose(np.concatenate(seen), given(measured(audio)), atol=1e-3)


@pytest.mark.parametrize(
    ("kind", "text", "meaning"),
    [
        ("call", "Um, pass!", "pass"),
        ("call", "Pass the chips.", None),
        ("call", "Fig.", None),
        ("card", "One, I mean two.", "card 2"),
        ("story", "We kept the dog, the end.", "told"),
    ],
)
def test_the_judges_examples_are_labelled(kind, text, meaning):
    likely = [gist for gist, chance in meant(text, sample_ask(kind, NAMES)).items() if chance > 0.5]
    assert [str(gist[0].meaning) for gist in likely] == [meaning] * bool(meaning)


def test_trials_go_on_where_they_stopped_and_a_judge_can_be_fitted_on_what_was_kept(tmp_path, monkeypatch):
    lines = [
        ("Pass.", "call"),
        ("Fit.", "call"),
        ("I think the second one is a fib.", "call"),
        ("Two on true.", "bet"),
        ("Yes.", "yes-no"),
    ]
    spoken = [Said(text, said(text, VOICES[0]), "rms", kind) for text, kind in lines]
    speech = SimpleNamespace(
        rooms=[np.array([1.0, 0, 0.2])],
        noises=[murmur(RATE)],
        music=[music(RATE)],
        talk=[said(NEWS, VOICES[1])],
        synthetic=spoken,
        acted=spoken,
        words={"yes": spoken[-1:]},
        word=lambda rng: spoken[-1],
    )
    monkeypatch.setattr("scripts.fitting.hearing.trials.SCENES", 2)
    (tmp_path / "0.json").write_text("[]")
    Trials(speech, whisper()).gather(tmp_path, range(2))
    assert (tmp_path / "0.json").read_text() == "[]"
    some = list(examples(read_trials(tmp_path)))
    assert any(each.right for each in some)
    assert fit_on(some).names == judge().names


def test_fitted_coefficients_take_figures_as_they_come():
    values = np.random.default_rng(0).normal([100, -5], [10, 0.1], (2000, 2))
    right = values[:, 0] > 105
    fitted = fit(values, right, ["a", "b"])
    ones = np.ones(len(values))
    odds = np.c_[values, np.tanh(np.c_[values, ones] @ fitted.hidden), ones] @ fitted.output
    assert np.mean((odds > 0) == right) > 0.97
