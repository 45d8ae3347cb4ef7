import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Player, fib, leg
from engine.players import is_writable, name_key
from engine.record import RecordError, looks_like_move, play_record, write_record
from tests.rigs.bots import ANA, CY, QUESTIONS, STORIES, Table, random_game

MANUAL = Path(__file__).parents[2] / "docs" / "records.md"
EXAMPLES = re.findall(r"```text\n(game .*?)```\s+```json\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("example", range(2))
def test_the_examples_in_the_manual(example):
    record, result = EXAMPLES[example]
    state = play_record(record)
    scores = {state.name(seat): score for seat, score in state.scores.items()}
    assert {"scores": scores, "winners": [state.name(seat) for seat in state.winners]} == json.loads(result)


def test_case_spacing_and_comments_do_not_matter_in_any_script():
    state = play_record(
        "# party\n\n  GAME   Fib # ours\r\nPlayers  Mary  Ann ,Işıl,Straße，李雷, Οδυσσεύς\r"
        "mary\u00a0ann :TELL\nIŞIL:\taccuse  1 FIB\n"
        "STRASSE: accuse 2 Fib\nΟΔΥΣΣΕΎΣ: pass\n李雷：accuse 3 story"
    )
    assert [player.name for player in state.players] == ["Mary Ann", "Işıl", "Straße", "李雷", "Οδυσσεύς"]
    assert list(state.scores.values()) == [1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("", 1, "game fib"),
        ("# hello\n\ngame chess", 3, "game fib"),
        ("game fib\n", 2, "names the players"),
        ("game fib\nAna: tell", 2, "names the players"),
        ("game fib\nplayers Ana", 2, "two to eight"),
        ("game fib\nplayers Ana, ana", 2, "already have"),
        ("game fib\nplayers Ana,, Ben", 2, "empty"),
        ("game fib\nplayers Ana, Ben\nZed: tell", 3, "'Zed'"),
        ("game fib\nplayers Ana, Ben\n# a\x0cb\u2028c\n\nBen: tell", 5, "Ana is the storyteller"),
        ("game fib\nplayers Ana, Ben\nAna: skip", 3, "a move of leg"),
        ("game fib\nplayers Ana, Ben\nAna: tell it", 3, "not a move"),
        ("game fib\nplayers Ana, Ben\nAna: stop", 3, "like 'stop'"),
        ("game fib\nplayers Ana, Ben\nAna: tell\nAna: team Kit, Lou", 4, "not a move"),
        ("game fib\nplayers Ana, Ben\nstop\nAna: tell", 4, "over"),
        ("game leg\nplayers Ana, Ben\nBen: tell\nAna: bet -1 true", 4, "like 'Ana: bet 2 true'"),
        ("game leg\nplayers Ana, Ben\nwild boar", 3, "bonus"),
        ("game leg\nplayers Ana, " + "n" * 2000, 2, "at most"),
    ],
)
def test_a_bad_line_is_counted_and_explained(text, line, says):
    with pytest.raises(RecordError, match=f"^line {line}: .*{says}"):
        play_record(text)


@pytest.mark.parametrize(
    "line", ["Ben: pass", " NO  thief ", "stop", "Ben: bet lots", "李雷：tell", "vote 2"]
)
def test_what_looks_like_a_move(line):
    assert looks_like_move(line)


@pytest.mark.parametrize("line", ["", "pass", "stop the game", "Host: score?", "Ben, fib on the second card"])
def test_what_does_not(line):
    assert not looks_like_move(line)


def test_a_game_in_progress_is_written_without_its_secrets():
    players = [Player(0, "Ana"), Player(1, "Ben"), Player(2, "Owls", ("Kit", "Lou"))]
    table = Table("leg", deck=QUESTIONS, players=players, target=15, timer="finish")
    table.play(leg.Ask(0), leg.Roll(), leg.Lock(CY, True), "Owls: tell; Ana: bet 2 true; Ben: bet 1 false")
    record = write_record(table.events)
    assert (
        record
        == "game leg\nplayers Ana, Ben, Owls\nOwls: team Kit, Lou\ntimer finish\ntarget 15\nOwls: tell\n"
    )
    state = play_record(record)
    assert (list(state.players), state.target, state.options.timer) == (players, 15, "finish")


def test_a_dealt_game_is_written_as_a_plain_one():
    table = Table("fib", 2, deck=STORIES, dealt=True)
    table.play(fib.Swap(ANA, 4), fib.Lay(ANA, (0, 1, 2)), "Ana: tell; Ben: accuse 2; Ben: pass")
    table.play(fib.Take(ANA, (1, 3)))
    moves = write_record(table.events).splitlines()[2:]
    assert moves == ["Ana: tell", "Ben: accuse 2 story", "Ben: pass", "Ana: claim 2"]


@given(st.text(max_size=12).filter(lambda name: is_writable(name) and name_key(name) != "ana"))
def test_any_name_that_may_play_can_be_written_and_read_back(name):
    table = Table("leg", players=[Player(0, "Ana"), Player(1, name)])
    table.play(leg.Skip(1), "Ana: score 0", leg.Give(1, 0, 2))
    assert list(play_record(write_record(table.events)).scores.values()) == [2, 4]


@pytest.mark.parametrize("seed", range(12))
def test_a_mangled_record_plays_or_names_a_line(seed):
    rng = Random(seed)
    words = re.split("( |\n)", write_record(random_game(seed).events))[:150]
    junk = [*words, "", ":", ",", "#", "\0", "9" * 5000, "²", "٢", "-1", "\ud800", "ſtop", "{name}", "team"]
    for _ in range(40):
        mangled = list(words)
        for _ in range(rng.randint(1, 3)):
            mangled[rng.randrange(len(mangled))] = rng.choice(junk[-20:] if rng.random() < 0.5 else junk)
        text = "".join(mangled)
        try:
            assert min(play_record(text).scores.values()) >= 0
        except RecordError as error:
            assert 1 <= error.line <= text.count("\n") + 1 and error.sentence.isprintable()
