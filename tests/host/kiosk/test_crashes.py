import logging
import sys
from unittest import mock

import pytest

from host.dialogue.dialogue import Dialogue
from host.kiosk.crashes import SETTLED
from host.kiosk.logs import Discreet
from host.store.journal import Journal
from tests.rigs.kiosk import Running
from tests.rigs.soundcard import until
from tests.rigs.table import Table


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    with Journal(tmp_path / "state") as journal:
        Table("leg", 3, journal=journal)
    return tmp_path / "state"


def crash(kiosk):
    with mock.patch.object(Dialogue, "tick", side_effect=KeyError("a bug")):
        until(lambda: kiosk.failure)


def test_each_crash_in_a_row_leaves_out_another_suspect(folder):
    starts = []
    for _ in range(6):
        with Running(folder) as kiosk:
            news = [key.removeprefix("kiosk.") for key in kiosk.keys if key.startswith("kiosk.")]
            starts.append((news, kiosk.scenes[0].game, kiosk.voice.listen))
            crash(kiosk)
    assert starts == [
        ([], 1, True),
        (["restarted"], 1, True),
        (["put-away"], None, True),
        (["safe-mode"], None, True),
        (["safe-mode", "no-ears"], None, False),
        (["safe-mode", "no-box"], None, True),
    ]
    with Running(folder) as kiosk:
        assert kiosk.plays_a_move()
    with Running(folder) as kiosk:  # the last one was stopped properly
        assert kiosk.keys == ["ready", "host.awake"]
        kiosk.type("host, resume the last game")
        assert kiosk.scenes[-1].game == 1


def test_a_crash_is_forgotten_once_the_host_has_run_well(folder):
    with mock.patch("host.kiosk.running.SETTLED", -SETTLED), Running(folder) as kiosk:
        until(lambda: not folder.with_name("crashes").exists())
        crash(kiosk)
    with Running(folder) as kiosk:
        assert kiosk.keys[:2] == ["ready", "host.recap"]


@pytest.mark.parametrize(("error", "shown"), [(KeyError("the roll"), False), (OSError("the disk"), True)])
def test_the_log_gives_an_errors_place_but_no_words_that_could_be_a_secret(error, shown):
    try:
        raise error from ValueError(error.args[0][::-1])
    except Exception:
        record = logging.LogRecord("host", logging.ERROR, "", 0, "It failed.", (), sys.exc_info())
    text = Discreet(priorities=True).format(record)
    assert all(line.startswith("<3>") for line in text.splitlines())
    assert type(error).__name__ in text and __file__ in text
    assert (error.args[0] in text, error.args[0][::-1] in text) == (shown, False)
