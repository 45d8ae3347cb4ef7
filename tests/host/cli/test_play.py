"""`talltale play` and `talltale record`, as processes."""

import json
import os
import random
import signal
import subprocess
import sys

import pytest

from engine.record import write_record
from tests.rigs.table import Table, play_out

TALLTALE = [sys.executable, "-m", "host"]


def run(*arguments, text="", **options):
    return subprocess.run(
        [*TALLTALE, *map(str, arguments)], input=text, capture_output=True, text=True, **options
    )


def play(folder, *arguments, text=""):
    return run("play", *arguments, "--typed", "--state-dir", folder, text=text)


def result(folder):
    return json.loads(run("score", "-", text=run("record", "--state-dir", folder).stdout).stdout)


@pytest.mark.parametrize("game", ["fib", "leg"])
def test_a_typed_game_goes_on_across_a_restart_and_comes_out_as_its_record(game, tmp_path):
    table = play_out(Table(game, 3, wild=False), random.Random(4))
    moves = write_record(table.match.events).splitlines()[2:]
    first = play(tmp_path, game, "--players", "Ana,Ben,Cy", text="\n".join(moves[:7]))
    assert (first.returncode, first.stderr, result(tmp_path)["winners"]) == (0, "", [])
    assert play(tmp_path, "--resume", text="\r\n".join(moves[7:])).returncode == 0
    assert result(tmp_path)["scores"] == table.scores


def test_the_terminal_shows_captions_what_was_heard_the_scores_and_what_may_be_said(tmp_path):
    shown = play(tmp_path, "fib", "--players", "Ana,Ben", text="the end\n[bold]x\x1b[2J\n").stdout
    for part in (
        "host: This is Fib",
        "heard: the end",
        "score: Ana 0, Ben 0",
        "say: pass | fib",
        "[bold]x[2J",
    ):
        assert part in shown


def test_a_record_in_progress_holds_no_open_bet(tmp_path):
    play(tmp_path, "leg", "--players", "Ana,Ben,Cy", text="Cy: tell\nAna: bet 3 true\n")
    assert run("record", "--state-dir", tmp_path).stdout.splitlines() == [
        "game leg",
        "players Ana, Ben, Cy",
        "Cy: tell",
    ]


def test_a_seed_makes_a_game_repeatable(tmp_path):
    def shown(name, seed):
        return play(
            tmp_path / name, "leg", "--players", "Ana,Ben", "--seed", seed, text="ask it\nhidden\n"
        ).stdout

    assert shown("a", 7) == shown("b", 7) != shown("c", 8)


def test_with_no_sound_card_it_says_so_and_reads_lines(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    silent = os.environ | {"PYTHONPATH": str(tmp_path)}
    arguments = ["fib", "--players", "Ana,Ben", "--state-dir", tmp_path]
    done = run("play", *arguments, text="Ana: tell\nBen: accuse 1 fib", env=silent)
    assert (done.returncode, result(tmp_path)["scores"]["Ben"]) == (0, 1)
    assert "No sound card" in done.stdout


def test_a_second_copy_is_refused_and_a_signal_ends_the_first_cleanly(tmp_path):
    command = [*TALLTALE, "play", "fib", "--players", "Ana,Ben", "--typed", "--state-dir", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        assert "Fib" in first.stdout.readline()
        second = play(tmp_path)
        assert (second.returncode, "already using" in second.stderr) == (2, True)
        assert result(tmp_path)["scores"] == {"Ana": 0, "Ben": 0}
        first.send_signal(signal.SIGINT)
        assert first.wait(60) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "fib", "--players", "Ana,,Ben"], "empty"),
        (["play", "chess"], "chess"),
        (["play", "--resume", "--players", "Ana,Ben"], "--resume"),
        (["play", "--state-dir", os.devnull], "state folder"),
        (["record"], "no saved game"),
        (["juggle"], "no command"),
    ],
)
def test_bad_input_gets_its_cause_and_no_traceback(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_an_endless_or_binary_line_does_no_harm(tmp_path):
    command = [*TALLTALE, "play", "fib", "--players", "Ana,Ben", "--typed", "--state-dir", tmp_path]
    lines = b"a" * 3_000_000 + b"\n\xff\xfe\x00\nAna: tell\nBen: accuse 1 story\n"
    assert subprocess.run(command, input=lines, capture_output=True).returncode == 0
    assert result(tmp_path)["scores"]["Ana"] == 1
