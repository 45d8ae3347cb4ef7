"""The built-in cards, and how a game's share of them is chosen."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from rapidfuzz import fuzz

from engine.cards import FIB_CARD, QuestionCard, StoryCard, Wild
from host.cards.decks import fib_deck, leg_deck
from host.cards.fresh import card_key, fresh_first
from host.cards.markup import Run, plain, runs
from host.cards.shelf import built_in
from host.cards.wording import is_yes_no

FIB = fib_deck([built_in("fib")])
LEG = leg_deck([built_in("leg")])
STORIES = [card.text for card in FIB if not card.fib]
QUESTIONS = [question for card in LEG for question in card.questions]
FILLER = re.compile(
    r"\b(wh(at|en|ere|ich|o|y)|how|is|was|were|did|do|ha(ve|s|d)|your?|the|an?|of|to|in|on|at|for|and|or"
    r"|that|it|ever|most|thing|some(thing|body|one)|once|with|be(en)?|happened|i|my|we)\b"
)


def words(text):
    return re.findall(r"[a-z']+", text.lower())


def test_the_story_deck_has_its_mix():
    assert len(STORIES) >= 200
    assert FIB.count(FIB_CARD) == len(STORIES) // 2
    assert 0.22 < sum("[" in text for text in STORIES) / len(STORIES) < 0.28


def test_story_cards_chain_and_have_their_pronouns_marked():
    pronouns = set(words("i me my mine myself we us our he him his she her they them their"))
    for text in STORIES:
        assert not {"but", "so"} & set(words(text)), text
        assert not text.endswith((".", "!", "?")), text
        for run in runs(text):
            assert bool(pronouns & set(words(run.text))) == (run.kind == "pronoun"), text


def test_the_question_deck_has_its_mix():
    assert Counter(len(card.questions) for card in LEG) == {3: 220, 0: 12}
    assert {card.wild for card in LEG} == {None, *Wild}


def test_questions_are_short_open_and_easy_to_speak():
    for question in QUESTIONS:
        assert re.fullmatch(r"(What|When|Where|Which|Who|Whose|Why|How) [A-Za-z ,'-]+\?", question)
        assert len(question.split()) <= 12, question
        assert not is_yes_no(question)


@pytest.mark.parametrize("texts", [STORIES, QUESTIONS], ids=["stories", "questions"])
def test_no_two_cards_are_nearly_the_same(texts):
    gists = [(text, set(words(FILLER.sub("", plain(text).lower())))) for text in texts]
    alike = [
        (a, b)
        for (a, gist_a), (b, gist_b) in combinations(gists, 2)
        if len(gist_a & gist_b) > 0.6 * len(gist_a | gist_b) or fuzz.ratio(a, b) > 90
    ]
    assert alike == []


def test_the_kids_decks_are_large_and_leave_out_grown_up_life():
    stories, questions = fib_deck([built_in("fib")], kids=True), leg_deck([built_in("leg")], kids=True)
    assert 200 < len(stories) < len(FIB)
    assert 150 < len(questions) < len(LEG)
    assert {card.wild for card in questions} == {None, *Wild}
    texts = [card.text for card in stories] + [text for card in questions for text in card.questions]
    grown_up = {"boss", "date", "landlord", "rent", "interview", "crush", "coworker", "tattoo"}
    assert not grown_up & set(words(" ".join(texts)))


def test_a_card_in_two_packs_is_dealt_once():
    assert fib_deck([built_in("fib"), built_in("fib"), built_in("leg")]) == FIB


def test_runs():
    assert runs("{I} met [an elk] [") == [
        Run("I", "pronoun"),
        Run(" met "),
        Run("an elk", "blank"),
        Run(" ["),
    ]


def test_keys_are_stored_so_they_must_not_change():
    assert card_key(StoryCard("{I} ran")) == card_key(StoryCard("i ran")) == "0e8eb55c67b661e5"
    assert card_key(QuestionCard(("Why?",), Wild.TAX)) == "0a39e31d274b6e79"


@pytest.mark.parametrize("seed", range(5))
def test_parties_see_every_card_before_any_comes_back(seed):
    last_used, seen = {}, []
    for party in range(4):
        deck = fresh_first(FIB, last_used, Random(seed), len(FIB) // 4)
        assert deck.count(FIB_CARD) == len(deck) // 3
        last_used |= {card_key(card): party for card in deck}
        seen.append({card.text for card in deck if not card.fib})
    assert set.union(*seen) == set(STORIES)
    assert {card.text for card in fresh_first(FIB, last_used, Random(9), 81) if not card.fib} == seen[0]


def test_used_wild_and_own_cards_keep_their_share():
    used = {card_key(card): 1 for card in LEG if card.wild or not card.questions}
    deck = fresh_first(LEG, used, Random(1), len(LEG) // 4)
    assert (sum(bool(card.wild) for card in deck), sum(not card.questions for card in deck)) == (6, 3)


def test_choosing_is_seeded_and_takes_what_there_is():
    deck = fresh_first(LEG, {}, Random(1), 999)
    assert Counter(deck) == Counter(LEG)
    assert deck == fresh_first(LEG, {}, Random(1), 999) != fresh_first(LEG, {}, Random(2), 999)
    assert fresh_first([], {}, Random(1), 5) == []
