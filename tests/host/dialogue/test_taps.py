"""Taps that wait their turn, a phone's own errands, and what outlasts a correction."""

import random
import re
from itertools import count

import pytest

from host.contract.ask import ANY_ASK, Edit, Heard, Ticket
from host.contract.meaning import Meaning
from host.contract.messages import Errand
from host.language.linebook import script
from host.language.phrasebook import book
from tests.rigs.table import Table, play_on, play_out

NUMBERS = count()


def tap(table, seat, meaning, ask=None, *details):
    """Tap on a seat's phone, and return a way to read the latest receipt."""
    ticket = Ticket(-1 if seat is None else seat, next(NUMBERS))
    also = tuple(Edit(Meaning.of(detail)) for detail in details)
    table.send(Heard(ask or table.ask.id, Meaning.of(meaning), "phone", who=seat, also=also, ticket=ticket))
    return lambda: [r for scene in table.scenes for r in scene.receipts if r.ticket == ticket][-1]


def privately(table, seat, meaning):
    return tap(table, seat, meaning, table.scenes[-1].private[seat].ask.id)


def calls(players=4):
    table = Table("fib", players, parts=("ears", "phones"))
    table.type("Ana: tell")
    return table


def names(table):
    return [seat.name for seat in table.scenes[-1].seats]


def test_a_queued_call_and_the_one_being_settled_outlast_a_latecomer():
    table = calls()
    floor = table.ask.id
    tap(table, 1, "fib 1")
    queued = tap(table, 2, "fib 3", floor)
    assert queued().outcome == "waiting"
    tap(table, None, "arrive", ANY_ASK, "name Zed")
    tap(table, 0, "was fib")
    tap(table, 0, "was fib")
    assert (queued().outcome, table.scores) == ("done", {"Ana": 0, "Ben": 1, "Cy": 1, "Dee": 0, "Zed": 0})


def test_a_queued_pass_outlasts_a_score_fix_and_a_double_tap_counts_once():
    table = calls()
    floor = table.ask.id
    table.say("host, fix the score", "Dee")
    first, second = (tap(table, 1, "pass", floor) for _ in range(2))
    table.say("two", "yes")
    assert (first().outcome, second().outcome, table.view.passed) == ("done", "done", (1,))
    assert tap(table, 2, "pass", floor)().outcome == "done"  # it was on its way during the restart


def test_a_queued_call_is_refused_in_words_once_its_round_has_gone():
    table = calls()
    floor = table.ask.id
    table.say("host, void the round")
    queued = tap(table, 1, "fib 1", floor)
    table.say("yes")
    assert (queued().outcome, queued().text) == ("refused", "Too late: the game has moved on.")


def test_a_tap_does_not_cut_short_the_asking_back_of_a_spoken_call():
    table = calls()
    table.send(Heard(table.ask.id, None, who=3, maybe=Meaning.of("fib 2")))
    passed = tap(table, 1, "pass")
    table.say("yes", 3, "you got me")
    assert (table.scores["Dee"], passed().outcome) == (1, "done")


def test_a_phones_errand_is_its_own_and_the_game_goes_on_beside_it():
    table = calls()
    ask, since = table.ask, len(table.scenes)
    tap(table, 1, "fix", ANY_ASK)
    own = table.scenes[-1].private[1]
    assert (table.ask, table.lines(since), own.question) == (ask, [], "Whose score?")
    assert tap(table, 2, "player Cy", own.ask.id)().outcome == "refused"
    tap(table, 2, "pass")
    for meaning in ("player Dee", "number 3", "yes"):
        privately(table, 1, meaning)
    assert (table.scores["Dee"], table.view.passed, table.scenes[-1].private) == (3, (2,), {})


def test_a_phones_errand_lapses_with_a_word_to_that_phone_alone():
    table = Table("fib", 3, parts=("ears", "phones"))
    asked = tap(table, 1, "fix", ANY_ASK)
    assert "scores" not in table.wait(46)
    assert (asked().text, table.scenes[-1].private) == ("Time ran out, so nothing has changed.", {})


def test_a_pause_from_a_phone_is_the_whole_tables_and_two_undos_are_one():
    table = calls()
    table.type("Ben: pass", "Cy: pass")
    ask = table.ask.id
    assert [tap(table, seat, "undo", ask)().outcome for seat in (1, 2)] == ["done", "refused"]
    tap(table, 1, "pause", ANY_ASK)
    assert (table.ask.kind, table.view.passed) == ("paused", (1,))


@pytest.mark.parametrize("change", [["host, undo"], ["host, fix the score", "Ben", "two", "yes"]])
def test_a_pause_outlasts_a_correction_and_the_question_waits_for_its_end(change):
    table = calls()
    table.say("host, pause", *change)
    assert (table.ask.kind, table.line_keys()[-1]) == ("paused", "host.paused")
    table.say("host, resume")
    assert table.line_keys()[-1].startswith("fib.")


def test_the_story_timer_runs_on_through_a_score_fix_and_warns_once():
    table = Table("leg", 3, timer="finish", own_kit=True)
    table.wait(52)
    table.say("host, fix the score", "Ben", "two", "yes")
    assert table.scenes[-1].timer == 8
    table.wait(2)
    assert table.line_keys().count("host.ten-seconds") == 1


def test_timed_questions_show_their_time_and_their_lapse():
    table = calls()
    assert table.scenes[-1].lapse == 20
    table.wait(20)
    assert (table.scenes[-1].lapsed, table.scenes[-1].lapse) == (True, 4)
    assert table.say("host, fix the score", 15).startswith("Whose score? The scores stand.")


def test_a_devices_errand_is_not_begun_again_by_a_move():
    begun = []

    def errand(table):
        begun.append(True)
        yield from table.confirm("host.carry-on")

    table = calls()
    table.send(Errand(errand))
    table.type("Ben: pass")
    assert (begun, table.line_keys()[-1]) == ([True], "host.carry-on")


def test_each_spoken_latecomer_is_seated_even_without_a_word_about_where():
    table = Table("fib", 3)
    table.say("host, add a player", "Max", "host, add a player", "Zed", "Ana", 21)
    assert names(table) == ["Ana", "Zed", "Ben", "Cy", "Max"]


def test_a_rename_by_voice_keeps_the_score_the_buttons_and_the_passes():
    table = calls(3)
    table.type("Ben: score 2")
    table.say("pass")
    table.send(Heard(table.ask.id, Meaning.of("rename"), who=1, also=(Edit(Meaning.of("name Benny")),)))
    assert (table.scores["Benny"], table.seat("Benny").place) == (2, 1)
    table.say("host, change my name", "Cy", "Simon", "pass")
    assert (names(table), table.line_keys()[-1]) == (["Ana", "Benny", "Simon"], "fib.last-call")


def test_a_button_player_need_not_stay_an_otter():
    table = Table("leg", parts=("ears", "buttons"))
    for place in range(2):
        table.send(Heard(table.ask.id, Meaning.of("join"), "button", place=place))
    table.type("host, change a name", "Otter", "Niamh, said Neeve")
    assert (table.seat("Niamh").spoken, table.seat("Niamh").place) == ("Neeve", 0)


def test_a_doubt_is_asked_back_whole_and_never_about_an_illegal_answer():
    table = Table("leg", 4, own_kit=True)
    table.type("Dee: tell")
    assert "hear" not in table.send(Heard(table.ask.id, None, maybe=Meaning.of("too much")))
    assert table.line_keys()[-1] != "doubt.other"
    table = Table("leg", 4, own_kit=True)
    table.type("Dee: tell")
    said = table.send(
        Heard(
            table.ask.id,
            None,
            who=0,
            maybe=Meaning.of("bet 2 true"),
            also=(Edit(Meaning.of("bet 1 false"), 2),),
        )
    )
    assert "Ana two on true and Cy one on false" in said


@pytest.mark.parametrize("meaning", ["bet", "bet 2", "stake", "rest"])
def test_a_tap_that_is_only_a_part_of_an_answer_is_refused(meaning):
    table = Table("leg", 4, parts=("ears", "phones"))
    rng = random.Random(0)
    while table.ask.kind != "bet":
        play_on(table, rng, "voice")
    table.type("Kim has two on true")
    assert table.ask.kind == "whose-bet"
    assert tap(table, table.ask.players[0].id, meaning)().outcome == "refused"


def test_a_table_that_cannot_be_heard_is_never_told_to_say_anything():
    only_by_speech = ("rule", "sound.", "speaker.", "kiosk.later", "host.unheard", "option.about")
    texts = {kind: [table.get("taps", table["prompt"])] for kind, table in book().items()} | {
        key: forms.get("taps") or [*forms.get("usual", ()), *forms.get("first", ())]
        for key, forms in script().items()
        if not key.startswith(only_by_speech)
    }
    saying = r"(^|[.,?!] |[Tt]hen |and |or )[Ss]ay (“|\"|when|the |your )|“Host,"
    assert [key for key, versions in texts.items() if re.search(saying, " ".join(versions))] == []
    table = Table("leg", parts=("phones",))
    assert (table.ask.prompt, "tap “that's everyone”" in table.transcript().lower()) == (
        "Give your first names, clockwise",
        True,
    )


def do_anything(table, rng, old_asks):
    """One phone's errand, arrival, rename or stale tap. Returns its receipt, if it tapped."""
    scene = table.scenes[-1]
    if not scene.seats:
        return None
    seat, luck = rng.choice(scene.seats), rng.random()
    name = f"name {rng.choice(['Max', 'Zed', 'Kim', 'Ana', 'Omar', 'Priya'])}"
    person = f"player {rng.choice(seat.name.split('+'))}"
    if own := scene.private.get(seat.id):
        answers = [answer for answer in own.ask.answers if answer.label and not answer.command]
        return tap(table, seat.id, str(rng.choice(answers).meaning), own.ask.id)
    if luck < 0.15:
        return tap(table, None, "arrive", ANY_ASK, name, person)
    if luck < 0.3:
        return tap(table, seat.id, rng.choice(["rename", "leave"]), ANY_ASK, person, name)
    if luck < 0.55:
        menu = [str(answer.meaning) for answer in table.ask.answers if answer.command and answer.label]
        return tap(table, seat.id, rng.choice(menu), ANY_ASK)
    ask = rng.choice(old_asks[-4:])
    meanings = [str(answer.meaning) for answer in ask.answers if not answer.command]
    return tap(table, seat.id, rng.choice(meanings), ask.id)


@pytest.mark.parametrize("game", ["fib", "leg"])
@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.long) for n in range(3, 25))]
)
def test_whatever_phones_do_each_tap_is_answered_and_the_game_can_end(game, seed):
    rng = random.Random(seed)
    table = Table(
        game,
        4 + seed % 3,
        parts=("ears", "phones"),
        seed=seed,
        teams=seed % 3 == 2,
        fib_target=3,
        leg_target=11,
    )
    asks, receipts = [], []
    for _ in range(120):
        asks.append(table.ask)
        if rng.random() < 0.4:
            play_on(table, rng, "voice", detours=0.2)
        elif receipt := do_anything(table, rng, asks):
            receipts.append(receipt)
    play_out(table, rng)
    table.wait(60)
    assert {receipt().outcome for receipt in receipts} >= {"done", "refused"}
    names = [name for seat in table.scenes[-1].seats for name in seat.name.split("+")]
    assert len(set(names)) == len(names)
    assert table.match.views == table.scenes[-1].views
