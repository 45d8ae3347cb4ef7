import json
import os
import subprocess
import sys

import pytest

from hardware.buttons import Key
from hardware.dispenser.cable import Cable
from hardware.dispenser.port import SerialPort
from hardware.dispenser.protocol import Colour
from hardware.dispenser.standin import StandIn
from hardware.mock_board import MockBoard
from host.box.settings import BoxSettings
from host.doctor.box import check_box, walk_wiring
from host.doctor.software import check_state, host_is_running
from host.errors import UserError
from host.store.database import FILE_NAME
from host.store.journal import Journal


@pytest.fixture
def cable(tmp_path):
    cable = Cable(StandIn(), tmp_path / "port", speed=20)
    cable.plug()
    yield cable
    cable.unplug()


def doctor(folder, settings, *options):
    (folder / "settings.toml").write_text(settings)
    command = [sys.executable, "-m", "host", "doctor", "--state-dir", folder, *options]
    env = os.environ | {"TALLTALE_MODELS": str(folder / "models")}
    command += ["--config", folder / "settings.toml"]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=200)


def statuses(box, board=None, running=False):
    checks = check_box(box, running=running, factory=(board or MockBoard(box.pins)).factory)
    return {check.name: (check.status, check.detail) for check in checks}


def test_beside_a_running_host_it_touches_no_device_and_says_how_to_mend_each_fault(tmp_path, cable):
    received, run = [], cable.controller.run
    cable.controller.run = lambda ms, data: received.append(data) or run(ms, data)
    with Journal(tmp_path):
        done = doctor(tmp_path, f'[box]\npreset = "eight"\ndispenser = "{cable.path}"', "--json")
    report = json.loads(done.stdout)
    checks = {check["name"]: check for check in report["checks"]}
    assert (done.returncode, report["version"], report["ok"]) == (1, 1, False)
    assert {checks[name]["status"] for name in ("speaker", "microphone", "gpio", "dispenser")} == {"busy"}
    assert (checks["games"]["status"], checks["recogniser"]["status"]) == ("ok", "fault")
    assert all(check["mend"] for check in report["checks"] if check["status"] in ("fault", "busy"))
    assert not any(received) and not host_is_running(tmp_path)


def test_bad_settings_are_a_finding_and_the_other_checks_still_run(tmp_path):
    with Journal(tmp_path):
        done = doctor(tmp_path, '[box]\npreset = "reference"\nhost_button = 4')
    assert done.returncode == 1 and done.stdout.startswith("FAULT   settings")
    assert "box.host_button: GPIO4 is already used" in done.stdout and "skipped gpio" in done.stdout


def test_the_wiring_walk_tries_each_channel(tmp_path, cable):
    done = doctor(tmp_path, f'[box]\ndispenser = "{cable.path}"', "--wiring", "--json")
    assert (done.returncode, json.loads(done.stdout)["ok"]) == (0, True)
    assert "One red token coming" in done.stderr
    assert cable.controller.hoppers.chute == dict.fromkeys(Colour, 1)


def test_the_wiring_walk_reports_an_empty_channel_with_its_mend(cable):
    cable.controller.hoppers.stock[Colour.BLUE] = 0
    [check] = walk_wiring(BoxSettings(dispenser=str(cable.path)), print, running=False)
    assert (check.status, check.detail) == ("fault", "No blue token was counted.") and "sensor" in check.mend


@pytest.mark.parametrize(
    ("preset", "running", "why"), [(None, False, "no box"), ("eight", True, "systemctl")]
)
def test_the_wiring_walk_needs_a_box_that_is_free(preset, running, why):
    with pytest.raises(UserError, match=why):
        walk_wiring(BoxSettings(preset=preset), print, running=running)


def test_a_sound_box_is_well_and_nothing_is_paid(cable):
    found = statuses(BoxSettings(preset="reference", dispenser=str(cable.path)))
    assert [status for status, _ in found.values()] == ["ok", "ok"]
    assert not any(cable.controller.hoppers.chute.values())


def test_a_stuck_button_is_named_by_its_pin():
    box = BoxSettings(preset="reference", without=["dispenser"])
    board = MockBoard(box.pins)
    pin = board.factory.pin(box.pins.seats[2].red)
    pin._set_pull = lambda pull: None
    board.set(Key("red", 2), True)
    assert statuses(box, board)["gpio"] == ("fault", "A button reads as pressed on GPIO13.")


def test_a_port_in_use_is_busy_and_a_missing_one_is_a_fault(cable):
    box, other = BoxSettings(dispenser=str(cable.path)), SerialPort(str(cable.path))
    assert statuses(box)["dispenser"][0] == "busy"
    other.close()
    cable.unplug()
    assert statuses(box)["dispenser"][0] == "fault"


def test_a_damaged_journal_and_a_folder_that_is_a_file_are_faults_and_are_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    assert ["damaged" in check.detail for check in check_state(tmp_path)] == [True]
    assert [check.status for check in check_state(tmp_path / FILE_NAME / "below")] == ["fault"]
    assert [check.status for check in check_state(tmp_path / "new")] == ["ok"]
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]
