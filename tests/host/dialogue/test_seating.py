"""The roll call, as the edits that sentences are read as."""

import random
from dataclasses import replace

import pytest

from host.contract.ask import Heard
from host.contract.meaning import Meaning
from host.dialogue.people import roster
from host.language.names import seat_everyone
from tests.rigs.edits import names, speak
from tests.rigs.table import NAMES, Table

TEN = [*NAMES, "Ivy", "Jack"]


def listing(*people, **more):
    table = Table("leg", **more)
    speak(table, f"name {', '.join(people)}")
    return table


def started(table):
    for _ in range(4):
        if table.view is None:
            speak(table, "length full" if table.ask.kind == "length" else "done")
    assert table.view, table.transcript()
    return names(table)


def offered_again(*people):
    table = Table("leg", list(people))
    table.type("stop", "that's all", "host, let's play leg")
    assert table.ask.kind == "same-players"
    return table


@pytest.mark.parametrize(
    ("edits", "wanted"),
    [
        (["Cy: change Kim"], "Ana Ben Kim"),
        (["Ana: change Mary Jane"], "Mary_Jane Ben Cy"),
        (["change Benny"], "Ana Benny Cy"),
        (["remove", "Ben: change Bern"], "Ana Bern Cy"),
        (["Ben: withdraw"], "Ana Cy"),
        (["Ben: leave"], "Ana Cy"),
        (["name Zoe", "after Ana", "before Ben"], "Ana Zoe Ben Cy"),
        (["name Zoe", "after Ben", "before Ana"], "Ana Zoe Ben Cy"),
        (["name Zoe", "after Ana", "before Cy"], "Ana Ben Cy Zoe"),
        (["name Zoe", "before Ana"], "Zoe Ana Ben Cy"),
        (["player Ana", "after Ben"], "Ben Ana Cy"),
        (["Ana: exchange Cy"], "Cy Ben Ana"),
        (["name Cy, Ana, Zoe, Ben"], "Cy Ana Zoe Ben"),
        (["name Zowie", "spell Zoe"], "Ana Ben Cy Zoe"),
        (["spell Benn"], "Ana Benn Cy"),
        (["spell Priya"], "Ana Ben Cy Priya"),
        (["unknown Bob", "withdraw"], "Ana Ben Cy"),
        (["remove"], "Ana Ben Cy"),
        (["team", "player Ana", "player Cy", "team", "player Ben", "name Zoe"], "Ana+Cy Ben+Zoe"),
        (["teams 2", "name Zoe"], "Ana+Ben Cy+Zoe"),
        (["teams 2", "name Zoe, Max"], "Ana+Ben Cy Zoe+Max"),
        (["teams 2", "name Zoe, Max", "alone", "player Ana"], "Ana Ben+Cy Zoe+Max"),
        (["host plays"], "Ana Ben Cy Host"),
        (["new players", "name Zoe, Max"], "Zoe Max"),
        (["name Zoe, Max", "divide 2"], "Ana+Ben+Cy Zoe+Max"),
        (["name Zoe, Max, Kit", "divide 2"], "Ana+Ben+Cy Zoe+Max+Kit"),
        (["name Zoe, Max, Kit, Lou", "divide 3"], "Ana+Ben+Cy Zoe+Max Kit+Lou"),
    ],
)
def test_a_sentence_edits_the_list_and_a_restart_loses_none_of_it(edits, wanted):
    table = listing("Ana", "Ben", "Cy")
    assert speak(table, *edits)
    table = table.restarted()
    table.say("yes")
    assert started(table) == [name.replace("_", " ") for name in wanted.split()]


@pytest.mark.parametrize(
    ("size", "breaths", "wanted"),
    [
        ("teams 2", ["Ana", "Ben", "Cy, Dee"], ["Ana+Ben", "Cy+Dee"]),
        ("teams 3", ["Ana, Ben, Cy, Dee", "Eli, Fay"], ["Ana+Ben+Cy", "Dee+Eli+Fay"]),
        ("teams", ["Ana, Ben, Cy", "Dee, Eli"], ["Ana+Ben+Cy", "Dee+Eli"]),
        ("teams", ["Ana, Ben, Cy, Dee"], ["Ana+Ben", "Cy+Dee"]),
    ],
)
def test_names_that_follow_a_wish_for_teams_are_grouped(size, breaths, wanted):
    table = Table("leg")
    assert "with whom" in speak(table, size)
    for breath in breaths:
        speak(table, f"name {breath}")
    assert started(table) == wanted


def test_ten_people_keep_their_names_and_are_offered_teams_once():
    table = listing(*TEN[:9])
    speak(table, "name Jack")
    speak(table, "team", "player Jack", "player Ana")
    assert table.line_keys().count("lobby.needs-teams") == 1 and "lobby.full" not in table.line_keys()
    assert started(table) == ["Ben+Cy", "Dee+Eli", "Fay+Gus", "Hal+Ivy", "Jack+Ana"]


def test_a_count_brings_the_read_back_and_a_shortfall_is_pointed_out():
    table = Table("leg")
    assert speak(table, "count 3", "name Ana, Ben, Cy") == "I have Ana, Ben and Cy. Is that everyone?"
    table = Table("leg")
    speak(table, "count 4", "name Ana, Ben, Cy")
    assert "there were 4" in table.say("that's everyone") and table.ask.kind == "is-that-everyone"


@pytest.mark.parametrize(("answer", "wanted"), [("yes", ["Ana", "Ben", "Anna"]), ("no", ["Ana", "Ben"])])
def test_a_name_that_sounds_taken_is_asked_about(answer, wanted):
    table = listing("Ana", "Ben")
    assert "another Ana" in speak(table, "name Anna")
    table = table.restarted()
    table.say("yes", answer)
    assert names(table) == wanted
    assert len({seat.spoken for seat in table.scenes[-1].seats}) == len(wanted)


def test_two_of_one_name_in_a_breath_both_get_a_seat():
    assert names(listing("Sam", "Ben", "Sam")) == ["Sam", "Ben", "Sam 2"]


@pytest.mark.parametrize(("answer", "wanted"), [("yes", ["Ana", "Marta"]), ("no", ["Ana", "Maria", "Marta"])])
def test_a_spelling_that_may_be_the_last_name_is_asked_about(answer, wanted):
    table = listing("Ana", "Maria")
    assert "in place of Maria" in speak(table, "spell Marta")
    table.say(answer)
    assert names(table) == wanted


def test_a_name_that_cannot_be_caught_is_offered_spelling_first():
    table = Table("leg")
    for _ in range(2):
        said = table.send(Heard(table.ask.id, None, text="grrmph"))
    assert said.index("Spell") < said.index("nickname")
    speak(table, "spell Mwiran")
    assert names(table) == ["Mwiran"]


@pytest.mark.parametrize(
    ("edits", "wanted"),
    [
        (["yes"], "Ana Ben Cy"),
        (["yes", "Ben: withdraw"], "Ana Cy"),
        (["no", "Ben: leave"], "Ana Cy"),
        (["Ben: leave"], "Ana Cy"),
        (["same players", "name Zoe", "after Ana"], "Ana Zoe Ben Cy"),
        (["name Zoe"], "Ana Ben Cy Zoe"),
        (["no", "name Zoe, Ben"], "Zoe Ben"),
    ],
)
def test_the_last_table_is_changed_in_a_sentence(edits, wanted):
    table = offered_again("Ana", "Ben", "Cy")
    speak(table, *edits)
    assert started(table) == wanted.split()


@pytest.mark.parametrize(
    ("edits", "wanted"),
    [(["same players", "name Zoe"], "Ana Ben Cy Zoe"), (["rematch", "Ben: leave"], "Ana Cy")],
)
def test_so_is_the_list_for_a_rematch(edits, wanted):
    table = Table("leg", 3)
    table.type("stop")
    speak(table, *edits)
    assert not table.over and list(table.scores) == wanted.split()
    assert len(table.match.moves) == 1


def test_one_person_is_offered_a_game_and_goes_first():
    table = listing("Ana")
    assert "I can play too" in table.say("that's everyone")
    table.say("yes")
    ana, host = table.scenes[-1].seats
    assert (host.bot, host.place, table.match.moves[0][0].players[0].id) == (True, None, ana.id)
    assert table.restarted().scenes[-1].seats[1].bot


def test_two_people_hear_the_offer_once_and_no_yes_is_taken_for_it():
    table = listing("Ana", "Ben")
    table.say("that's everyone", "yes", 12)
    assert (table.line_keys().count("people.host-offer"), list(table.scores)) == (1, ["Ana", "Ben"])


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_host_among_the_names_is_asked_about(answer):
    table = listing("Ana", "Ben", "Host")
    table.say(answer)
    seat = table.seat("Host")
    assert (seat.bot, seat.spoken) == ((True, "the host") if answer == "yes" else (False, "Otter"))


def test_a_slow_finger_joins_and_does_not_answer_for_the_table():
    table = Table("leg", parts=("buttons",))
    table.send(Heard(table.ask.id, Meaning("join"), "button", place=0))
    table.wait(11)
    table.send(Heard(table.ask.id, Meaning("yes"), "button", place=3))
    assert names(table) == ["Otter", "Penguin"]


def test_the_host_recommends_a_game():
    table = Table()
    assert "Leg is best for kids" in speak(table, "for kids")
    speak(table, "pick")
    table.say("leg", "Ana", "Ben", "that's everyone")
    speak(table, "target 15")
    assert (list(table.scores), table.view.target) == (["Ana", "Ben"], 15)


def test_any_crowd_fits_the_table_with_nobody_lost():
    rng = random.Random(1)
    for _ in range(200):
        seats = tuple(
            replace(seat_everyone(["Ana", "Ben"])[0], id=n, name=f"P{n}") for n in range(rng.randint(4, 24))
        )
        for _ in range(rng.randint(0, 9) if len(seats) > 12 else 0):
            target, other = rng.sample(seats, 2)
            seats = roster.joined(seats, target, roster.everyone([other]))
        fitted = roster.in_teams(seats)
        assert 2 <= len(fitted) <= 8 and len({seat.id for seat in fitted}) == len(fitted)
        assert sorted(p.name for p in roster.everyone(fitted)) == sorted(
            p.name for p in roster.everyone(seats)
        )


def test_a_name_said_twice_at_the_end_of_a_breath_is_asked_about():
    for answer, seats in (("no", 2), ("yes", 3)):
        table = listing("Ana", "Ben", "Ben")
        assert "another Ben?" in table.transcript()
        table.say(answer)
        assert len(started(table)) == seats


def test_new_partners_keep_their_order_round_the_table():
    table = listing(*NAMES[:6])
    speak(table, "teams 2")
    speak(table, "team", "player Ana", "player Cy", "team", "player Ben", "player Dee")
    speak(table, "Ana: exchange Fay", "player Ana")
    assert started(table) == ["Fay+Cy", "Ben+Dee", "Eli+Ana"]


@pytest.mark.parametrize("checking", [False, True])
def test_the_list_can_be_asked_for_and_scrapped(checking):
    table = listing("Ana", "Ben")
    table.wait(11 * checking)
    assert "It's Ana and Ben." in table.say("who's playing")
    assert table.say("start again")
    assert (names(table), table.ask.kind) == ([], "names")


@pytest.mark.parametrize("sentences", [[["game leg", "name Ana, Ben"]], [["name Ana, Ben"], ["game leg"]]])
def test_names_that_come_before_they_are_asked_for_are_kept(sentences):
    table = Table()
    for edits in sentences:
        speak(table, *edits)
    assert started(table) == ["Ana", "Ben"]


@pytest.mark.parametrize(("doubted", "wanted"), [("Cy, Dee", NAMES[:4]), ("Hang", NAMES[:2])])
def test_thats_everyone_agrees_to_a_doubtful_list_but_not_to_one_doubtful_word(doubted, wanted):
    table = listing("Ana", "Ben")
    speak(table, f"name {doubted}", sure=False)
    table.say("that's everyone")
    assert (names(table), table.ask.kind) == (wanted, "length")


@pytest.mark.parametrize("lines", [["Ana", "just me"], ["only me", "Ana"]])
def test_someone_who_says_that_they_are_alone_is_offered_the_host(lines):
    assert "I can play too" in Table("leg").say(*lines)


@pytest.mark.parametrize(
    ("first", "seats"),
    [("Ola with Raj", ["Ola+Raj", "Zoe+Max"]), ("Ola, Raj", ["Ola", "Raj", "Zoe", "Max"])],
)
def test_a_pair_of_names_is_a_team_only_where_everyone_else_is_in_one(first, seats):
    table = Table("leg")
    table.type(first, "Zoe and Max")
    assert [seat.name for seat in table.scenes[-1].seats] == seats


def test_the_names_are_asked_for_again_after_a_change_of_game():
    table = Table("leg")
    table.type("let's play fib")
    assert [line.key for line in table.lines()[-2:]] == ["lobby.other-game", "lobby.names"]
