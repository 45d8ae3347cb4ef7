"""Errands in one sentence, and putting them right in another."""

import random

import pytest

from engine import record
from tests.rigs.edits import names, speak
from tests.rigs.table import NAMES, Table


def standing(table):
    state = table.match.state
    scores = " ".join(f"{name}={score}" for name, score in table.scores.items())
    return f"{scores} to {state.target}" + (f" x{state.laps}" if state.laps else "")


@pytest.mark.parametrize(
    ("sentences", "wanted"),
    [
        ([["Cy: fix 3"]], "Ana=7 Ben=7 Cy=3 to 21"),
        ([["Cy: fix by -1", "Ana: fix by 1"]], "Ana=8 Ben=7 Cy=6 to 21"),
        ([["Cy: fix by -9"]], "Ana=7 Ben=7 Cy=0 to 21"),
        ([["fix by 2"], ["player Ben"]], "Ana=7 Ben=9 Cy=7 to 21"),
        ([["Cy: fix by 3"], ["change 2"]], "Ana=7 Ben=7 Cy=9 to 21"),
        ([["Cy: fix by 3"], ["fix by 2"]], "Ana=7 Ben=7 Cy=9 to 21"),
        ([["Cy: fix by 3"], ["move Ana"]], "Ana=10 Ben=7 Cy=7 to 21"),
        ([["Cy: fix by 3"], ["Ben: fix by 1"]], "Ana=7 Ben=8 Cy=10 to 21"),
        ([["Cy: fix by 3"], ["withdraw"]], "Ana=7 Ben=7 Cy=7 to 21"),
        ([["Cy: fix by 3"], ["no"], ["no"]], "Ana=7 Ben=7 Cy=7 to 21"),
        ([["Cy: fix by 3"], ["no"], ["yes"]], "Ana=7 Ben=7 Cy=10 to 21"),
        ([["Cy: fix by 3"], ["undo"]], "Ana=7 Ben=7 Cy=7 to 21"),
        ([["Cy: fix 3", "Ben: leave"]], "Ana=7 Cy=3 to 21"),
        ([["target 10"], ["no", "target 12"]], "Ana=7 Ben=7 Cy=7 to 12"),
        ([["stories 3"], ["longer"]], "Ana=7 Ben=7 Cy=7 to 21 x4"),
        ([["stories 3"], ["shorter"]], "Ana=7 Ben=7 Cy=7 to 21 x2"),
        ([["stories 1"], ["target 15"]], "Ana=7 Ben=7 Cy=7 to 15"),
        ([["longer"]], "Ana=7 Ben=7 Cy=7 to 31"),
        ([["Ben: leave"], ["move Ana"]], "Ben=7 Cy=7 to 21"),
        ([["arrive", "name Zoe", "before Ben"]], "Ana=7 Zoe=7 Ben=7 Cy=7 to 21"),
        ([["arrive", "name Zoe"], ["player Ben"]], "Ana=7 Ben=7 Zoe=7 Cy=7 to 21"),
        ([["arrive", "name Zoe"], ["change Chloe"], ["player Ana"]], "Ana=7 Chloe=7 Ben=7 Cy=7 to 21"),
        ([["arrive", "name Zoe, Max"]], "Ana=7 Ben=7 Cy=7 Zoe=7 Max=7 to 21"),
        ([["arrive", "name Ana"], ["no"]], "Ana=7 Ben=7 Cy=7 to 21"),
        ([["Cy: rename", "name Mary Jane"]], "Ana=7 Ben=7 Mary Jane=7 to 21"),
        ([["Cy: rename", "name Chris"], ["spell Kris"]], "Ana=7 Ben=7 Kris=7 to 21"),
        ([["Cy: rename"], ["spell it"], ["spell Sy"]], "Ana=7 Ben=7 Sy=7 to 21"),
        ([["Ana: team up", "name Ivy"]], "Ana+Ivy=7 Ben=7 Cy=7 to 21"),
        ([["team up", "name Ivy", "player Ben"]], "Ana=7 Ben+Ivy=7 Cy=7 to 21"),
        ([["Ana: team up", "name Ivy"], ["move Ben"]], "Ana=7 Ben+Ivy=7 Cy=7 to 21"),
        ([["team up", "player Ana", "player Ben"]], "Ana+Ben=7 Cy=7 to 21"),
        ([["team up", "name Ivy"], ["player Cy"]], "Ana=7 Ben=7 Cy+Ivy=7 to 21"),
        ([["team up", "name Ivy", "name Max"]], "Ana=7 Ben=7 Cy=7 Ivy+Max=7 to 21"),
        ([["host plays"], ["host plays"]], "Ana=7 Ben=7 Cy=7 Host=7 to 21"),
        ([["host plays"], ["host leaves"]], "Ana=7 Ben=7 Cy=7 to 21"),
    ],
)
def test_an_errand_is_done_and_said_and_is_in_the_journal_at_once(sentences, wanted):
    table = Table("leg", 3)
    for edits in sentences:
        assert speak(table, *edits) or edits == ["yes"]
    assert standing(table.restarted()) == wanted
    table.wait(11)
    assert standing(table) == wanted and table.ask.kind not in ("errand-made", "neighbour", "player")


@pytest.mark.parametrize("game", ["fib", "leg"])
def test_the_game_does_not_wait_for_the_moment_after_an_errand(game):
    table = Table(game, 3)
    speak(table, "Ben: fix 2")
    table.type(f"{'Ana' if game == 'fib' else 'Cy'}: tell")
    assert table.match.state.told and table.ask.kind != "errand-made"


def test_a_latecomer_to_a_dealt_game_can_still_say_where_they_sit():
    table = Table("fib", 3, parts=("ears", "phones"))
    table.say("host, deal to phones")
    speak(table, "arrive", "name Zoe")
    speak(table, "player Ana")
    assert names(table) == ["Ana", "Zoe", "Ben", "Cy"]


def test_one_of_a_team_leaves_and_comes_back_to_it():
    table = Table("fib", ["Kit+Lou", "Ana"])
    said = speak(table, "Lou: leave", "player Lou")
    assert ("Lou" in said, "Kit" in said, names(table)) == (True, False, ["Kit", "Ana"])
    table.wait(4)
    assert "Kit and Lou are a team" in speak(table, "arrive", "name Lou")
    table.wait(4)
    speak(table, "Lou: team leave", "player Lou")
    assert names(table) == ["Kit", "Lou", "Ana"]


def test_the_last_but_one_to_leave_is_asked_first():
    table = Table("fib", 2)
    assert "end the game" in speak(table, "Ben: leave") and not table.over
    assert "nobody to play against" in table.say("no") + speak(table, "Ana: team up", "player Ben")


def test_a_ninth_joins_a_team_of_their_choice_and_the_host_gives_up_its_seat_first():
    table = Table("leg", 8)
    speak(table, "arrive", "name Ivy")
    assert "Ivy" in " ".join(names(table.restarted()))
    speak(table, "player Ben")
    assert names(table) == ["Ana", "Ben+Ivy", *NAMES[2:]]
    table = Table("leg", [*NAMES[:7], "Host"])
    speak(table, "arrive", "name Ivy")
    assert names(table) == [*NAMES[:7], "Ivy"]


def test_a_person_called_host_takes_the_name_from_the_host():
    table = Table("leg", ["Ana", "Ben", "Host"])
    speak(table, "arrive", "name Host")
    assert [(seat.name, seat.bot) for seat in table.scenes[-1].seats][2:] == [
        ("The Host", True),
        ("Host", False),
    ]


@pytest.mark.parametrize(
    ("edit", "answer"),
    [
        ("Ana: query score", "Ana has 7."),
        ("query score", "Ana 7, Ben 10 and Cy 7."),
        ("Cy: query needs", "Cy needs 14 more, to reach 21."),
        ("query needs", "Ben needs 11 more, to reach 21."),
        ("query leader", "Ben leads, on 10."),
        ("query teller", "Cy is the storyteller."),
    ],
)
def test_a_question_about_the_scores_gets_its_own_answer(edit, answer):
    table = Table("leg", 3)
    table.type("Ben: score 10")
    assert speak(table, edit) == answer


@pytest.mark.parametrize("seed", range(6))
def test_whatever_people_do_nobody_has_two_seats_and_the_record_agrees(seed):
    rng = random.Random(seed)
    table = Table(("leg", "fib")[seed % 2], 4 if seed > 1 else 0)
    pool = [*NAMES, "Ivy", "Jack", "Anna", "Host"]
    sentences = [
        "arrive;name {0}", "arrive;name {0};after {1}", "{0}: leave;player {0}", "{0}: team up;name {1}",
        "team up;name {0};name {1}", "{0}: team leave;player {0}", "{0}: rename;player {0};name {1}",
        "host plays", "host leaves", "{0}: fix by 1", "change {0}", "move {0}", "player {0}", "yes", "no",
        "name {0}, {1}", "team;name {0};name {1}", "{0}: withdraw", "spell {0}", "teams 2", "done", "undo",
    ]  # fmt: skip
    for _ in range(80):
        speak(table, *rng.choice(sentences).format(*rng.sample(pool, 2)).split(";"))
        everyone = "+".join(names(table)).split("+")
        assert len(everyone) == len(set(everyone)), table.transcript()[-600:]
        assert len({seat.id for seat in table.scenes[-1].seats}) == len(names(table))
    if table.view:
        replayed = record.play_record(record.write_record(table.match.events))
        assert _by_name(replayed) == _by_name(table.match.state)


def _by_name(state):
    return {state.name(seat): score for seat, score in state.scores.items()}


@pytest.mark.parametrize(
    ("written", "deeds"),
    [
        ("Cy: fix by -1;Ana: fix by 2", "take 1 point from Cy and give Ana 2 points"),
        ("Cy: rename;name Mary Jane", "change Cy to Mary Jane"),
        ("arrive;name Zoe;after Ana;before Ben", "deal in Zoe between Ana and Ben"),
        ("Ana: team up;name Ivy", "put Ana with Ivy"),
        ("team;name Ivy;name Max;alone;name Zoe, Kim", "put Ivy with Max and seat Zoe and Kim"),
        ("Ben: leave;target 15", "say goodbye to Ben and make it first to 15"),
    ],
)
def test_a_doubtful_sentence_is_asked_back_as_what_the_host_would_do(written, deeds):
    table = Table("leg")
    speak(table, "name Ana, Ben, Cy")
    if not written.startswith("team;"):
        table.type("players Ana, Ben, Cy")
    assert speak(table, *written.split(";"), sure=False) == f"Shall I {deeds}?"


@pytest.mark.parametrize(
    ("game", "players", "lines", "question", "answer"),
    [
        ("leg", ["Ana+Zoe", "Ben"], [], "who's playing", "It's Ana with Zoe and Ben."),
        ("leg", 3, [], "who's next", "Ben is next."),
        ("fib", 3, [], "who's next", "Ben is next."),
        ("fib", 3, [], "how many rounds are left", "This is story 1. We go on until someone has 11."),
        ("fib", 3, ["stories 2"], "how many rounds are left", "This is story 1, with 5 more to come."),
        ("fib", 3, ["stories 1", "Ana: tell"], "how many rounds are left", "story 1, with 2 more to come."),
        ("tales", 1, [], "how many rounds are left", "This is story 1, with 4 more to come."),
        ("tales", 1, [], "who's next", "I'm next."),
        ("tales", 1, ["last round"], "who's next", "This is the last story."),
    ],
)
def test_questions_about_the_table_and_its_turns(game, players, lines, question, answer):
    table = Table(game, players)
    table.type(*(f"host {line}" if line == "last round" else line for line in lines))
    assert answer in table.type(f"host, {question}")


def test_the_last_round_lets_everyone_tell_as_often():
    table = Table("fib", 3)
    table.type("Ana: tell", "Ben: pass", "Cy: pass", "Ana: claim 0", "host, last round")
    assert table.match.state.laps == 1


def test_a_typed_table_waves_off_an_errand_by_going_on_with_the_game():
    table = Table("leg", 3, parts=(), die="real")
    table.type("Cy: tell", "host, fix the score")
    assert table.type("Ana two on true") == "Ana 2 on true. Ben?"


def test_a_doubtful_correction_to_an_errand_is_asked_about():
    table = Table("leg", 3)
    speak(table, "Cy: fix by 3")
    assert "make it 2" in speak(table, "change 2", sure=False)
    table.say("yes")
    assert table.scores["Cy"] == 9


def test_a_long_request_that_is_not_understood_gets_a_reply_which_repeat_passes_over():
    table = Table("fib", 3)
    question = table.say("the end")
    assert "Host, help" in table.say("host, a purple walrus has eaten every last one of the biscuits")
    assert table.say("host, repeat") == question


def test_an_asking_back_that_another_request_has_passed_over_does_not_come_again():
    table = Table("leg", 3)
    speak(table, "Cy: leave", sure=False)
    speak(table, "Ana: fix 3")
    assert "goodbye" not in table.wait(4)
    table.say("yes")
    assert names(table) == ["Ana", "Ben", "Cy"]


def test_a_no_to_an_asking_back_brings_the_question_again():
    table = Table()
    speak(table, "game fib", sure=False)
    assert table.say("no").endswith("the card game?")


def test_the_host_knows_that_it_is_you():
    table = Table("leg", ["Ana", "Host"])
    table.say("host, fix the score", "yours", "three")
    assert table.scores["Host"] == 3


def test_an_asking_back_waits_for_someone_who_is_typing():
    table = Table("leg", 3, parts=())
    speak(table, "Cy: fix 3", source="typed", sure=False)
    table.wait(30)
    table.type("yes")
    assert table.scores["Cy"] == 3


@pytest.mark.parametrize("players", [["Ana", "Ben", "Dave"], ["Ana+Dave", "Ben"]])
def test_someone_who_had_left_can_come_back(players):
    table = Table("leg", players)
    table.type("host, Dave is leaving", "host, Dave is back", "yes")
    assert names(table) == players


def test_a_second_rename_is_no_correction_of_the_first():
    table = Table("leg", 3)
    speak(table, "Ana: rename", "name Hannah")
    speak(table, "Ben: change Benny")
    assert names(table) == ["Hannah", "Benny", "Cy"]


def test_some_of_a_team_can_break_away_together():
    table = Table("leg", ["Ana+Ben+Cy+Dee", "Eli"])
    speak(table, "team up", "player Cy", "player Dee")
    assert names(table) == ["Ana+Ben", "Eli", "Cy+Dee"]


@pytest.mark.parametrize(("answer", "score"), [("three", 3), ("add three", 10), ("take two off", 5)])
def test_a_score_that_is_asked_for_may_be_given_as_a_difference(answer, score):
    table = Table("leg", 3)
    table.type("host, fix the score", "Ben", answer)
    assert table.scores["Ben"] == score


def test_someone_who_plays_alone_is_not_asked_who_me_is():
    table = Table("tales", ["Ana"])
    table.type("host, fix the score", "me", "three")
    assert table.scores["Ana"] == 3
