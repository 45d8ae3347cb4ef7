"""Choosing and opening devices, against a stand-in PortAudio with cards that no virtual one can imitate."""

import random
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from host.sound import streams
from host.sound.audio import BLOCK, VOICE_RATE, rms
from host.sound.devices import candidates, has_sound_card, list_devices, plugged_in
from host.sound.messages import Clip, Played
from host.sound.pairing import Pairing
from host.sound.settings import SoundSettings
from host.sound.streams import Microphone, Speaker

JACK = ("bcm2835 Headphones: - (hw:90,0)", 0, 8, 44100)
PUCK = ("Jabra SPEAK 410 USB: Audio (hw:91,0)", 2, 2, 48000)
HAT = ("seeed-2mic-voicecard: - (hw:92,0)", 2, 2, 16000)
DEFAULT = ("default", 32, 32, 44100)
PLUG_IN = ("samplerate", 128, 128, 44100)


@pytest.fixture
def portaudio(monkeypatch):
    """Cards that take only their own rate and two channels, and whose callbacks the test drives."""

    def install(*cards):
        class Stream:
            def __init__(self, device, samplerate, channels, blocksize, callback, **_):
                assert (samplerate, channels) == (cards[device][3], 2)
                self._callback, self._frames = callback, blocksize
                module.stream = self

            def start(self):
                self.tick()

            def tick(self, samples=None, overflow=False):
                samples = np.zeros((self._frames, 2), np.float32) if samples is None else samples
                self._callback(samples, self._frames, None, SimpleNamespace(input_overflow=overflow))
                return samples

        keys = ("name", "max_input_channels", "max_output_channels", "default_samplerate")
        default = cards.index(DEFAULT) if DEFAULT in cards else -1
        module = SimpleNamespace(
            query_devices=lambda: [dict(zip(keys, card, strict=True)) for card in cards],
            default=SimpleNamespace(device=[default, default]),
            InputStream=Stream,
            OutputStream=Stream,
        )
        monkeypatch.setitem(sys.modules, "sounddevice", module)
        return module

    return install


def drained(queue):
    return [queue.get() for _ in range(queue.qsize())]


def order(role, wanted=""):
    return [device.name.split()[0] for device in candidates(list_devices(), role, wanted)]


def test_usb_comes_first_then_the_default_then_other_cards(portaudio):
    portaudio(JACK, PLUG_IN, DEFAULT, PUCK)
    assert order("speaker") == ["Jabra", "default", "bcm2835"]
    assert order("microphone") == ["Jabra", "default"]


@pytest.mark.parametrize("cards", [(PUCK, HAT), (HAT, JACK, PUCK)])
@pytest.mark.parametrize("name", ["SEEED", "seeed-2mic-voicecard: - (hw:1,0)"])
def test_a_named_card_is_found_whatever_its_number(portaudio, cards, name):
    portaudio(*cards)
    assert order("microphone", name) == ["seeed-2mic-voicecard:", "Jabra"]


def test_a_speaker_alone_or_no_portaudio_is_no_sound_card(portaudio, monkeypatch):
    portaudio(PUCK)
    assert has_sound_card(SoundSettings())
    portaudio(JACK)
    assert not has_sound_card(SoundSettings())
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    assert not has_sound_card(SoundSettings())


def test_a_new_card_is_noticed(tmp_path):
    before = plugged_in(tmp_path)
    (tmp_path / "pcmC1D0c").touch()
    assert plugged_in(tmp_path) != before


def test_a_48k_stereo_microphone_is_heard_at_16k_mono_and_an_overflow_is_a_gap(portaudio):
    module = portaudio(PUCK)
    traffic = Microphone(list_devices()[0]).traffic
    tone = np.sin(2 * np.pi * 1000 * np.arange(48000) / 48000).astype(np.float32)
    for number, piece in enumerate(tone.reshape(-1, 1920)):
        module.stream.tick(np.stack([0 * piece, piece], axis=1), overflow=number == 10)  # on the right only
    pairing = Pairing(48000, 48000)
    blocks = [block for item in drained(traffic) for block in pairing.heard(*item)]
    heard = np.concatenate([block.heard for block in blocks[5:45]])
    assert np.abs(np.fft.rfft(heard)).argmax() * 16000 / len(heard) == 1000
    assert rms(heard) == pytest.approx(0.35, abs=0.01)
    assert sum(block.gap for block in blocks) == 1


def test_samples_that_nobody_takes_are_dropped_and_leave_a_gap(portaudio):
    module = portaudio(PUCK)
    traffic = Microphone(list_devices()[0]).traffic
    for _ in range(streams.BACKLOG + 50):
        module.stream.tick()
    assert traffic.qsize() == streams.BACKLOG
    drained(traffic)
    module.stream.tick()
    assert traffic.get()[1] is True


def test_the_speaker_plays_on_both_channels_at_its_own_rate_and_stops_within_a_block(portaudio):
    module = portaudio(PUCK)
    speaker = Speaker(list_devices()[0])
    speaker.gain = 0.5
    for serial in (1, 2, 3):
        speaker.play(Clip(serial, np.full(VOICE_RATE // 10, 0.4, np.float32), words=True))
    played = [module.stream.tick() for _ in range(7)]
    assert np.allclose(played[2], 0.2, atol=0.01)
    assert drained(speaker.finished) == [Played(1)]
    speaker.flush()
    assert not module.stream.tick()[480:].any() and not module.stream.tick().any()


@pytest.mark.parametrize("drift", [0.995, 1, 1.005])
def test_played_sound_comes_just_before_its_echo_despite_jitter_and_drift(drift):
    rng, pairing = random.Random(1), Pairing(16000, 16000)
    events = [(n * drift + rng.uniform(0, 0.9), "played") for n in range(4000)]
    events += [(n + 30 + rng.uniform(0, 0.9), "heard") for n in range(3900)]  # the microphone opens late
    lateness = []
    for time, side in sorted(events):
        if side == "played":
            pairing.played(np.full(BLOCK, time / 5000, np.float32), words=True)
        else:
            blocks = pairing.heard(np.zeros(BLOCK, np.float32), gap=False)
            lateness += [
                time - 5000 * block.played[-1] for block in blocks if block.words and block.played.all()
            ]
    assert len(lateness) > 3800
    assert max(lateness[200:]) < 5  # blocks
