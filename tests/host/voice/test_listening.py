"""The listening thread, with recognisers that die, hang and lag."""

import threading

import numpy as np
import pytest

from host.contract.ask import Heard
from host.contract.evidence import Evidence
from host.contract.messages import Notice, Talking
from host.errors import UserError
from host.language.sample import sample_ask
from host.sound.audio import BLOCK, HEARING_RATE, VOICE_RATE, resample, silence
from host.sound.messages import Block
from host.voice import listening
from host.voice.listening import Hearing
from tests.rigs.meanings import written
from tests.rigs.soundcard import spoken, until

ASK = sample_ask("yes-no", ["Ana", "Ben"])


class Table:
    """A `Hearing` whose recognisers do each of `faults` in turn when asked to decide, and then say yes."""

    name, thrifty = "stand-in", False

    def __init__(self, *faults, opening=lambda: None, **options):
        self.faults, self.posted, self.ready, self.opened = list(faults), [], [], 0
        self.opening = opening
        self.hearing = Hearing(self.open, self.posted.append, self.ready.append, **options)
        self.hearing.listen_for(ASK)
        self.hearing.start()

    def open(self):
        self.opened += 1
        self.opening()
        return self

    def hear(self, utterance, ask):
        if self.faults:
            self.faults.pop(0)()
        return Evidence.of(ask.phrases[0].text)

    def close(self):
        pass

    def feed(self, sound):
        sound = sound + np.random.default_rng(0).normal(0, 0.001, len(sound)).astype(np.float32)
        for block in sound[: len(sound) // BLOCK * BLOCK].reshape(-1, BLOCK):
            self.hearing.feed(Block(block, np.zeros(BLOCK, np.float32)))

    def say_yes(self):
        pause = silence(1, HEARING_RATE)
        self.feed(
            np.concatenate([pause, resample(spoken("Yes.", "gmw/en-US"), VOICE_RATE, HEARING_RATE), pause])
        )

    @property
    def heard(self):
        return [message for message in self.posted if isinstance(message, Heard) and written(message.meaning)]


@pytest.fixture
def make():
    tables = []
    yield lambda *faults, **options: tables.append(Table(*faults, **options)) or tables[-1]
    for table in tables:
        table.hearing.close()


def die():
    raise RuntimeError("died")


def test_a_recogniser_that_dies_is_replaced_without_a_word(make):
    table = make(die)
    table.say_yes()
    until(lambda: table.ready == [True, False, True])
    table.say_yes()
    until(lambda: table.heard)
    assert not [message for message in table.posted if isinstance(message, Notice)]


def test_one_that_will_not_load_is_announced_once_and_tried_until_it_does(make, monkeypatch):
    monkeypatch.setattr(listening, "FIRST_RETRY", 0.001)
    refusals = [UserError("No model.")] * 5

    def refuse():
        if refusals:
            raise refusals.pop()

    table = make(opening=refuse)
    until(lambda: True in table.ready)
    assert table.posted == [Notice("sound.no_recogniser")]


def test_one_that_hangs_is_replaced_and_its_late_answer_is_not_used(make):
    hanging, release = threading.Event(), threading.Event()
    table = make(lambda: (hanging.set(), release.wait()), hung=2)
    table.say_yes()
    assert hanging.wait(30)
    until(lambda: table.feed(silence(0.02, HEARING_RATE)) or table.ready == [True, False, True])
    release.set()
    until(lambda: not table.hearing._backlog)  # or the next word could be dropped with the stale sound
    table.say_yes()
    until(lambda: table.heard)
    table.hearing.close()
    assert len(table.heard) == 1


def test_while_one_lags_stale_sound_is_dropped(make):
    lagging, release = threading.Event(), threading.Event()
    table = make(lambda: (lagging.set(), release.wait()))
    table.say_yes()
    assert lagging.wait(30)
    for _ in range(20):
        table.say_yes()
    assert len(table.hearing._backlog) <= listening.BACKLOG
    release.set()
    until(lambda: not table.hearing._backlog and table.heard)
    assert len(table.heard) <= 3


def test_a_word_outlasts_a_model_that_takes_ten_seconds_to_load(make):
    loaded = threading.Event()
    table = make(opening=loaded.wait)
    table.say_yes()
    quiet = np.zeros(BLOCK, np.float32)
    for _ in range(500):
        table.hearing.feed(Block(quiet, quiet))
    loaded.set()
    assert until(lambda: table.heard)[0].means("yes")


def test_a_word_said_while_the_model_loads_is_heard_under_the_ask_that_was_open(make):
    loaded = threading.Event()
    table = make(opening=loaded.wait)
    table.say_yes()
    table.hearing.listen_for(sample_ask("card", ["Ana", "Ben"]))
    loaded.set()
    assert until(lambda: table.heard)[0].ask == ASK.id


def test_talk_is_reported_until_its_answer_is_in_or_the_microphone_goes(make):
    table = make()
    table.say_yes()
    until(lambda: Talking(False) in table.posted)
    assert table.posted == [Talking(True), *table.heard, Talking(False)]
    table.feed(resample(spoken("Yes.", "gmw/en-US"), VOICE_RATE, HEARING_RATE)[: 10 * BLOCK])
    until(lambda: table.posted[-1] == Talking(True))
    table.hearing.cut()
    until(lambda: table.posted[-1] == Talking(False))
