"""The real model, through the listener, on synthetic voices."""

import numpy as np
import pytest

import models
from host.contract.ask import Ask, Phrase
from host.contract.meaning import Meaning
from host.ears.recogniser import RATE, Utterance
from host.ears.whisper.recogniser import WhisperRecogniser
from host.errors import UserError
from host.language.phrasebook import book
from host.language.sample import sample_ask
from host.understanding.decide import decide
from tests.rigs.meanings import written
from tests.rigs.party import (
    NAMES,
    STORY,
    VOICES,
    acts,
    hear,
    hush,
    murmur,
    music,
    said,
    table,
    television,
    whisper,
)

CALLS = [
    ("yes-no", "Yes.", "yes"),
    ("yes-no", "No.", "no"),
    ("card", "Three.", "card 3"),
    ("player", "Sheila.", "player Sheila"),
    ("call", "Pass.", "pass"),
    ("call", "Fib!", "fib"),
    ("call", "Fib on the second card.", "fib 2"),
    ("thief", "Thief!", "thief"),
    ("bet", "Two on true.", "bet 2 true"),
    ("bet", "Three on false.", "bet 3 false"),
    ("story", "The end.", "told"),
]


def heard(audio, ask):
    """Of a clip that is cut already."""
    return decide(whisper().hear(Utterance(audio.astype(np.float32)), ask), ask).heard


@pytest.mark.parametrize(("snr", "echo", "least"), [(40, False, 29), (18, True, 24)])
def test_the_calls_are_heard_in_every_voice(snr, echo, least):
    found = [
        (acts(kind, table(text, snr=snr, echo=echo, voice=voice, seed=seed)), meaning)
        for seed, (kind, text, meaning) in enumerate(CALLS)
        for voice in VOICES
    ]
    assert sum(got == [meaning] for got, meaning in found) >= least
    assert [pair for pair in found if pair[0] not in ([], [pair[1]])] == []


@pytest.mark.parametrize(
    ("kind", "text", "meaning"),
    [
        ("call", "Um, pass.", "pass"),
        ("call", "Fib! Fib!", "fib"),
        ("card", "The second one.", "card 2"),
        ("card", "The last one.", "card 3"),
        ("bet", "I'll put two on false.", "bet 2 false"),
        ("bet", "All in.", "all in"),
        ("yes-no", "Nope.", "no"),
        ("bet", "Two, no, three on true.", "bet 3 true"),
        ("card", "One, sorry, two.", "card 2"),
        ("player", "It was Marvin.", "player Marvin"),
        ("story", "Host, what's the score?", "score"),
        ("story", "That's my story.", "told"),
        ("story", f"{STORY} the end.", "told"),
        ("story", "So we kept the dog the end.", "told"),
        ("names", "My name is Jessica.", "name Jessica"),
        ("names", "That's everyone.", "done"),
    ],
)
def test_as_people_really_speak(kind, text, meaning):
    assert acts(kind, table(text)) == [meaning]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("call", "Pass the chips."),
        ("call", "Could you pass?"),
        ("call", "I never tell a fib."),
        ("call", "Fizz."),
        ("call", "Pack."),
        ("call", "What's the score?"),
        ("thief", "Three."),
        ("thief", "Tree."),
        ("thief", "He was a thief."),
        ("yes-no", "Happy."),
        ("yes-no", "No idea where he went."),
        ("card", "Seven."),
        ("player", "Jessica."),
        ("story", "In the end we all went home."),
        ("story", "We all went home in the end."),
        ("story", f"{STORY} at the end."),
        ("story", "He gave it all back at the end."),
        ("player", "Marvin Sheila."),
        ("names", "Nice."),
        ("names", "Where did you put the bottle?"),
    ],
)
def test_other_talk_changes_nothing(kind, text):
    made = hear(kind, table(text))
    assert made
    assert [written(decision.heard.meaning) for decision in made] == [None] * len(made)
    assert all(decision.why for decision in made)


def test_most_words_that_sound_like_a_call_are_not_taken_for_it():
    texts = ("Fizz.", "Fit.", "Fin.", "Fig.", "Rib.", "Path.", "Pat.", "Gas.")
    alike = [(text, voice) for text in texts for voice in VOICES]
    assert len([each for each in alike if acts("call", table(each[0], voice=each[1]))]) <= len(alike) / 4


@pytest.mark.parametrize(("bed", "least"), [(television, 8), (music, 9)])
def test_the_calls_are_heard_over_other_sound_in_a_voice_that_nothing_was_fitted_on(bed, least):
    found = [
        (acts(kind, table(2, text, snr=13, echo=True, voice=VOICES[2], seed=seed, bed=bed)), meaning)
        for seed, (kind, text, meaning) in enumerate(CALLS)
    ]
    assert sum(got == [meaning] for got, meaning in found) >= least
    assert [pair for pair in found if pair[0] not in ([], [pair[1]])] == []


def test_the_median_call_is_committed_within_a_fifth_of_a_second_of_sound():
    waits = []
    for kind, text, _ in CALLS:
        audio = table(text, snr=18, echo=True)
        waits.append(hear(kind, audio)[-1].at - (len(audio) / RATE - 1.26))
    assert np.median(waits) <= 0.2


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize(
    ("kind", "text"), [("bet", "Two on true for Ben."), ("yes-no", "No, wait, it was Ana.")]
)
def test_a_phrase_that_begins_a_sentence_does_not_cut_it_short(kind, text, voice):
    audio = table(text, voice=voice)
    [decision] = hear(kind, audio)
    assert decision.end == pytest.approx(len(audio) / RATE - 1.26, abs=0.2)


def test_free_transcripts_come_likeliest_first_and_differ():
    audio = table("I think he is lying. Do not trust him.", snr=30)[20_000:-16_000]
    transcripts = whisper().hear(Utterance(audio), sample_ask("call", NAMES)).transcripts
    assert "lying" in transcripts[0].text
    assert "trust" in transcripts[0].text
    likelihoods = [each.chance for each in transcripts]
    assert likelihoods == sorted(likelihoods, reverse=True)
    assert sum(likelihoods) == pytest.approx(1)
    assert sum(np.exp(each.scores.prompted) for each in transcripts) <= 1
    assert len({each.text for each in transcripts}) == len(transcripts)


def test_speech_for_no_ask_is_written_down_as_it_is_and_noise_is_not():
    lights = Utterance(np.pad(said("Turn on the kitchen lights.", VOICES[0]), 4000))
    assert whisper().transcribe(lights).lower().startswith("turn on the kitchen lights")
    assert whisper().transcribe(Utterance(murmur(RATE).astype(np.float32))) == ""


def test_yeah_is_yes():
    assert acts("yes-no", table("Yeah.", voice=VOICES[1])) == ["yes"]


@pytest.mark.parametrize(("text", "meaning"), [("Kimberly.", "name Kimberly"), ("R, O, S, S.", "spell Ross")])
def test_a_newcomer_says_or_spells_a_name(text, meaning):
    assert acts("names", table(text)) == [meaning]


def test_several_names_in_one_breath():
    assert acts("names", table("Jessica, Michael and David.")) == ["name Jessica, Michael, David"]


def test_the_end_counts_a_breath_after_the_story():
    assert acts("story", table(f"{STORY}.", 0.6, "The end.")) == ["told"]


def test_a_speaker_who_gives_their_name_is_known():
    [decision] = hear("call", table("Ben, fib on the second card."))
    assert (written(decision.heard.meaning), decision.heard.who) == ("fib 2", 1)


def test_a_lone_call_in_a_story_is_only_a_hint():
    [decision] = hear("story", table("Pass."))
    assert (written(decision.heard.meaning), written(decision.heard.maybe)) == (None, "told")


def test_five_passes_half_a_second_apart_are_five():
    passes = [said("Pass.", VOICES[turn % 2], 1 + turn / 50) for turn in range(5)]
    assert acts("call", table(*(part for sound in passes for part in (sound, 0.4)))) == ["pass"] * 5


def test_a_call_in_a_gap_of_other_talk():
    talk = said(STORY, VOICES[1])
    assert acts("call", table(talk, 0.5, "Fib on the first card.", 0.5, talk)) == ["fib 1"]


def test_an_answer_with_a_breath_in_it():
    *half, whole = (
        each.heard for each in hear("bet", table("Three", 0.4, "on false.")) if each.heard.meaning
    )
    assert [written(each.meaning) for each in half] in ([], ["stake 3"])
    assert written(whole.meaning) == "bet 3 false"
    assert whole.amends or not half


def test_shouted_and_clipped():
    assert acts("bet", np.clip(table("Two on false!") * 25, -1, 1)) == ["bet 2 false"]


def test_very_quiet():
    faint = np.round(table("Two on false.") / 100 * 32768) / 32768
    assert acts("bet", faint.astype(np.float32)) == ["bet 2 false"]


@pytest.mark.parametrize("first", range(3))
def test_two_bets_at_once_are_not_guessed_between(first):
    sounds = [said("One on true.", VOICES[first]), said("Three on false.", VOICES[first - 2])]
    length = max(map(len, sounds))
    together = sum(np.pad(sound / sound.std(), (0, length - len(sound))) for sound in sounds)
    assert acts("bet", table(together)) == []


@pytest.mark.parametrize("kind", ["yes-no", "call", "story", "names"])
def test_knocks_and_whistles_are_not_answers(kind):
    rng = np.random.default_rng(1)
    fade = np.geomspace(1, 0.01, RATE // 2)
    whistles = [np.sin(np.arange(RATE // 2) * pitch) * fade for pitch in (0.1, 0.6)]
    sounds = [*whistles, rng.normal(size=RATE // 2) * fade, murmur(RATE // 2) * fade]
    assert acts(kind, table(*(part for sound in sounds for part in (sound, 1)))) == []


@pytest.mark.parametrize("seed", range(6))
def test_a_burst_of_noise_has_no_caption_even_if_it_is_taken_for_a_voice(seed):
    burst = [murmur, music][seed % 2](RATE // 2, seed) * np.hanning(RATE // 2)
    audio = table(burst, snr=10 + 3 * seed, echo=True, seed=seed)
    assert heard(audio[20_000:-16_000], sample_ask("call", NAMES)).text == ""
    assert not any(decision.heard.text for decision in hear("call", audio))


def test_any_words_can_be_an_ask():
    ask = Ask(
        "a",
        "new",
        phrases=tuple(Phrase(text, Meaning.of(text)) for text in ("marzipan", "purple walrus", "ωμέγα")),
    )
    assert heard(np.pad(said("Purple walrus.", VOICES[0]), 4000), ask).means("purple walrus")


def test_the_longest_prompt_still_finds_a_named_call():
    names = ["Alexander", "Bartholomew", "Cassandra", "Dominic", "Evangeline", "Frederick", "Gwen", "Marvin"]
    bet = heard(np.pad(said("Marvin bets three on false.", VOICES[0]), 4000), sample_ask("bet", names))
    assert (written(bet.meaning), bet.who) == ("bet 3 false", 7)


def test_every_ask_in_the_phrase_book_takes_a_command():
    command = Utterance(np.pad(said("Host, what can I say?", VOICES[0]), 4000))
    for kind in sorted(set(book()) - {"commands"}):
        ask = sample_ask(kind, NAMES)
        assert (kind, written(decide(whisper().hear(command, ask), ask).heard.meaning)) == (kind, "help")


@pytest.mark.parametrize("audio", [hush(0), hush(1), hush(0.001) + 1, hush(1) + 1, murmur(40 * RATE)])
def test_odd_audio_is_set_aside(audio):
    for ask in (sample_ask("story", NAMES), sample_ask("card", NAMES), Ask("a", "empty")):
        assert heard(audio, ask).meaning is None


@pytest.mark.parametrize("broken", [models.WHISPER_WEIGHTS, "tokenizer.json"])
@pytest.mark.parametrize("kept", [0, 100_000])
def test_a_cut_off_model_file_is_named(tmp_path, broken, kept):
    for file in models.whisper().iterdir():
        if file.name == broken:
            (tmp_path / broken).write_bytes(file.read_bytes()[:kept])
        else:
            (tmp_path / file.name).symlink_to(file)
    with pytest.raises(UserError, match=broken):
        WhisperRecogniser(tmp_path)
