"""Sentences as lists of edits: several people, corrections, errands and questions."""

import random
from collections import Counter

import pytest

import models
from host.contract.meaning import Meaning
from host.understanding import examples
from host.understanding.decide import understand
from host.understanding.edits import Clause, Form, Unaccounted
from host.understanding.sense.weights import Role
from host.understanding.sentence import sentence_of
from tests.rigs.own_words import PLAYERS, ask_of, edit_lists, edits_outcome, overhear, said


@pytest.fixture(autouse=True, scope="module")
def _encoder():
    models.sentences()


def taken(text, kind, draft="", players=PLAYERS, source="typed"):
    ask = ask_of(kind, draft, players)
    return said(understand(text, ask, source), [seat.name for seat in ask.players])


def test_lists_of_edits_that_are_not_among_the_examples():
    results = Counter(
        edits_outcome(row, overhear(row.text, ask_of(row.kind, row.draft))) for row in edit_lists()
    )
    assert results.total() > 100
    assert results["right"] >= 0.88 * results.total(), results
    assert results["wrong"] <= 0.03 * results.total(), results


@pytest.mark.parametrize(
    ("kind", "draft", "text", "edits"),
    [
        ("bet", "Ana: bet 3 true", "no wait, I said two", "change 2"),
        ("bet", "", "no wait, I said two", "stake 2"),
        ("bet", "Ana: bet 3 true", "actually, two on false", "change 2 false"),
        ("bet", "Ana: bet 3 true", "two on false", "bet 2 false"),
        ("bet", "", "two on true Ana, one on false Ben", "Ana: bet 2 true; Ben: bet 1 false"),
        ("bet", "", "everybody else two on true except Dee", "rest 2 true; except Dee"),
        ("bet", "", "it's a lie, he has two brothers", "side false"),
        ("bet", "", "Ana two on true, Bob one on false", "Ana: bet 2 true; unknown Bob; bet 1 false"),
        ("bet", "", "Two on false. No, sorry, true.", "bet 2 true"),
        ("bet", "", "I don't think that's false, one", "bet 1 true"),
        ("bet", "", "I doubt it's made up, two", "bet 2 true"),
        ("bet", "", "I doubt that's real, two", "bet 2 false"),
        ("bet", "", "wait I meant true on that last one", "side true"),
        ("names", "", "no not pre a, it's spelt P, R, I, Y, A", "spell Priya"),
        ("shown", "Ben: fib 2", "no, the third", "change 3"),
        ("card", "", "no, the third", "card 3"),
        ("story", "", "host don't change Ben's name to Benny", "never mind"),
        ("story", "", "host change Cy's name to Mary Jane", "Cy: rename; name Mary Jane"),
        ("story", "", "host everyone tells three times", "stories 3"),
        ("story", "", "host make the game longer", "longer"),
        ("story", "", "host, Ivy is on Ana's team", "Ana: team up; name Ivy"),
        ("names", "", "P, R, I, Y, A", "spell Priya"),
    ],
)
def test_each_word_has_its_part(kind, draft, text, edits):
    assert taken(text, kind, draft) == edits


@pytest.mark.parametrize(
    "text",
    ["(laughing) Otto, Ruth and Sam.", "Ha, Otto, Ruth and Sam.", "Okay Nabu, Otto, Ruth and Sam. [chime]"],
)
def test_a_noise_in_a_transcript_seats_nobody_and_drops_nobody(text):
    assert taken(text, "names", source="voice") == "name Otto, Ruth, Sam"


def test_names_that_sound_the_same_are_told_apart_when_typed_and_asked_about_when_heard():
    players = ("Cy", "Ana", "Anna")
    assert taken("Anna fib on the second", "call", players=players) == "Anna: fib 2"
    assert taken("Ana fib on the second", "call", players=players) == "Ana: fib 2"
    assert taken("Ana fib on the second", "call", players=players, source="voice") == "which Ana; fib 2"


@pytest.mark.parametrize("source", ["typed", "voice"])
@pytest.mark.parametrize("text", ["sorry not Ben I said Grace", "no, I said Grace", "I said Grace"])
def test_i_said_mends_a_name_and_is_not_how_one_sounds(text, source):
    assert taken(text, "names", source=source).endswith("change Grace")


def test_a_member_of_a_team_is_named():
    assert taken("host Lou is leaving", "story", players=("Kit+Lou", "Ana")) == "Kit+Lou: leave; player Lou"


@pytest.mark.parametrize(
    ("label", "text", "roles"),
    [
        ("bet 2 true", "twenty two on true", "NUMBER NUMBER NONE NONE"),
        ("fix {amount}", "Ben has plenty", "WHO NONE NUMBER"),
        ("fix {amount}", "Ben six seven", "WHO NUMBER NUMBER"),
        ("with {name}", "same as Bob", "NONE NONE NAME"),
        ("with {name}", "with Ana or Ben", "NONE NAME NONE NAME"),
        ("name", "um hello", "NONE NONE"),
    ],
)
def test_words_that_do_not_give_what_the_label_needs_come_to_nothing(label, text, roles):
    words = sentence_of(text, ask_of("bet").players).words
    with pytest.raises(Unaccounted):
        Clause(words, [Role[role] for role in roles.split()], (), typed=True).edits(Form.of(label))


def test_any_muddle_of_examples_gives_only_what_the_ask_takes_and_names_that_were_said():
    rng = random.Random(1)
    drawn = examples.sample(240, rng)
    for one, other in zip(drawn[::2], drawn[1::2], strict=True):
        text = " and ".join(each.spoken(rng.sample([*PLAYERS, "Bob"], 4)) for each in (one, other))
        ask = ask_of(rng.choice(["bet", "call", "names", "shown", "story"]), rng.choice(["", "Ana: pass"]))
        heard = understand(text, ask)
        if heard.meaning:
            assert ask.answer(heard.meaning) or (ask.names and heard.meaning.bare == Meaning("name")), text
            assert all(PLAYERS[edit.who] in text for edit in heard.also if edit.who is not None), text
