"""Short, seeded runs of what benchmarks/kiosk.py does at full size."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from host.sound.audio import VOICE_RATE, silence
from tests.rigs import fuzz, kills, power_cuts
from tests.rigs.soundcard import spoken


def proof(*arguments):
    """In a process of its own, as it forks or reads the process's gauges."""
    command = [sys.executable, "-m", "benchmarks.kiosk", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[3], stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("command", ["play", "kiosk"])
def test_a_kill_loses_no_announced_move_and_changes_no_hand_or_roll(command):
    [tally] = proof("kills", "--command", command, "--count", 2 * kills.KILLS_A_GAME)
    assert not any(tally[fault] for fault in kills.FAULTS)
    assert all(tally[tried] for tried in ("kills with hands dealt", "kills in leg", "resumes checked"))


def test_the_journal_is_synced_before_each_announcement(tmp_path):
    tally = power_cuts.trace_syncs(tmp_path, 80)
    assert tally["moves announced"] > 20
    assert tally["said before its sync"] == 0


@pytest.mark.parametrize("game", ["fib", "leg"])
def test_a_log_cut_off_anywhere_opens_to_an_earlier_state(tmp_path, game):
    tally = power_cuts.cut_logs(tmp_path, game, seed=1, most=25)
    assert tally["different states"] > 5
    assert tally["illegal states"] == 0


def test_game_after_game_nothing_creeps_up():
    _, warm, _, last = proof("games", "--count", 12, "--readings", 4, "--mute")
    assert last["threads"] <= warm["threads"]
    assert last["files"] <= warm["files"] + 1
    assert last["memory MB"] < warm["memory MB"] + 10


def test_listening_on_nothing_creeps_up(tmp_path):
    words = [spoken(text, "gmw/en+f3") / 2 for text in ("Pass the chips, would you?", "The end.", "Fib!")]
    soundfile.write(
        tmp_path / "talk.wav", np.concatenate([np.append(w, silence(3)) for w in words]), VOICE_RATE
    )
    _, warm, last = proof("audio", "--count", 45, "--readings", 3, "--recordings", tmp_path)
    assert last["utterances"] > warm["utterances"]
    assert (last["threads"], last["files"]) == (warm["threads"], warm["files"])
    assert last["memory MB"] < warm["memory MB"] + 40


def test_start_up_reads_no_more_with_a_long_history():
    few, many = proof("start-up", "--count", 1000, "--readings", 1)
    assert many["journal MB"] > 50 * few["journal MB"]
    assert many["KB read"] < few["KB read"] + 64


@pytest.mark.parametrize(
    ("fuzzer", "count"), [(fuzz.fuzz_records, 500), (fuzz.fuzz_typed_lines, 200), (fuzz.fuzz_frames, 5000)]
)
def test_each_mangled_input_gives_a_result_or_a_refusal(fuzzer, count):
    tally = fuzzer(count, seed=1)
    assert (len(tally), sum(tally.values())) == (2, count)
