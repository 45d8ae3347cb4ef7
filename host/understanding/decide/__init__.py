"""The one decision: act, ask back or let it go. The microphone, typing, speakers and `hear` all come here.

A meaning is never surer than its words would be if they were typed. The sound and the room can only add
doubt: that those were the words, and that they were meant for the host.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

import numpy as np

from host.contract.ask import Ask, Heard, Phrase, Source
from host.contract.evidence import Evidence
from host.language.normalise import words
from host.understanding import bars
from host.understanding.decide import clarity
from host.understanding.decide.candidates import Candidate, candidates, parts
from host.understanding.mentions import address, mentions

LONGEST = 400  # characters of a caption
_REFUSALS = ("too much", "claim more")  # it would be absurd to ask "Did you say more than you may?"


@dataclass(frozen=True)
class Decision:
    """What some words came to."""

    heard: Heard
    confidence: float = 0.0  # in the likeliest meaning
    why: str = ""  # why it is not acted on
    phrase: Phrase | None = None  # that the words were, word for word


def understand(text: str, ask: Ask, source: Source = "typed") -> Heard:
    """The answer that `text` gives to `ask`. It is addressed to the host, so commands need no wake word."""
    return decide(Evidence.of(text), ask, source, addressed=True).heard


def decide(evidence: Evidence, ask: Ask, source: Source = "voice", *, addressed: bool = False) -> Decision:
    """Unless the words are `addressed` to the host, they are overheard at the table."""
    nothing = Heard(ask.id, None, source)
    if not evidence.transcripts or evidence.wordy < bars.WORDY:
        return Decision(nothing, why=evidence.fault or "no words")
    found = candidates(evidence, ask, typed=source == "typed", addressed=addressed)
    weighed = [(chance_of(each, found, evidence, ask, addressed=addressed), each) for each in found[:2]]
    chance, best = max(weighed, key=lambda pair: pair[0], default=(0, None))
    chance /= max(sum(each for each, _ in weighed), 1)  # each was judged alone, and only one can be right
    harm = harm_of(best, ask, addressed=addressed)
    if best and chance >= harm.act:
        return _taken(best, chance, ask, source)
    for part in parts(best, found, ask) if best else ():
        if (surer := chance_of(part, found, evidence, ask, addressed=addressed)) >= harm.part:
            return _taken(part, surer, ask, source)
    if best and chance >= harm.ask_back and _may_be_asked(best, chance, ask):
        return _taken(best, chance, ask, source, _doubt(best, chance, harm))
    if _guessed(evidence) and chance < bars.HOPEFUL:
        return Decision(nothing, chance, "no words")
    why = _doubt(best, chance, harm) if best and best.sense >= harm.ask_back else "not an answer"
    return Decision(Heard(ask.id, None, source, text=_caption(evidence.transcripts[0].text)), chance, why)


def harm_of(candidate: Candidate | None, ask: Ask, *, addressed: bool = False) -> bars.Harm:
    """What is at stake."""
    answer = ask.answer(candidate.edits[0].meaning) if candidate else None
    if answer and answer.command:
        return bars.COMMAND
    return bars.CHATTY if ask.chatty else bars.ADDRESSED if addressed else bars.DIRECT


def chance_of(
    candidate: Candidate, among: Sequence[Candidate], evidence: Evidence, ask: Ask, *, addressed: bool = False
) -> float:
    """That it is what somebody wants of the host."""
    clear = candidate.weight
    if candidate.best.transcript.scores:
        clear = clarity.chance(candidate, among, evidence, ask)
    chance = min(candidate.sense, clear * (1 if addressed else for_the_host(candidate, evidence, ask)))
    return 0 if evidence.room.fainter > bars.FAINT and chance < bars.CLEAR else chance


def for_the_host(candidate: Candidate, evidence: Evidence, ask: Ask) -> float:
    """In the run of a conversation, "that's true" is no bet, though "two says it's true" may be."""
    (transcript, reading, phrase), room = candidate.best, evidence.room
    crowded = float(np.interp(room.pause, bars.CROWDED_FOR, (1, 0)))
    against = bars.CROWDED * crowded + bars.BUSY * room.talk + bars.FAR * (1 - room.near)
    if any(each.tail and each.meaning == candidate.gist[0].meaning for each in ask.phrases):
        against *= 0 if candidate.ends(ask) else bars.ENDING  # a story's last words come straight after talk
    scores, lone = transcript.scores, not (phrase or reading.by_sound or " " in transcript.text)
    if scores and lone and not (ask.chatty or ask.names or mentions(words(transcript.text), ask.players)):
        return _chance(bars.LONE_WORD + scores.as_answer - scores.as_talk)
    if not (ask.chatty and against) or room.hailed:
        return 1
    least, most = bars.WORDING
    if scores:
        wording = min(max(scores.as_answer - scores.as_talk, least), most)
    else:
        wording = most if phrase or address(transcript.text)[0] else 0
    return _chance(bars.FOR_THE_HOST + bars.POINTED * wording + against)


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _taken(candidate: Candidate, chance: float, ask: Ask, source: Source, doubt: str = "") -> Decision:
    (first, *also), (transcript, _, phrase) = candidate.edits, candidate.best
    meaning, maybe = (None, first.meaning) if doubt else (first.meaning, None)
    heard = Heard(ask.id, meaning, source, first.who, maybe, _caption(transcript.text), also=tuple(also))
    return Decision(heard, chance, doubt, None if candidate.part else phrase)


def _may_be_asked(candidate: Candidate, chance: float, ask: Ask) -> bool:
    if ask.chatty and candidate.best.transcript.scores and chance < min(candidate.sense, bars.HALF_HEARD):
        return False
    meaning = candidate.edits[0].meaning
    answer = ask.answer(meaning)
    return not meaning.means(*_REFUSALS) and not (answer and answer.seats == frozenset())


def _doubt(candidate: Candidate, chance: float, harm: bars.Harm) -> str:
    return "the meaning is unclear" if chance == candidate.sense < harm.act else "not clear enough"


def _guessed(evidence: Evidence) -> bool:
    """Made to write a noise down, Whisper guesses wildly at a word or two."""
    wild = all(each.scores and each.scores.plain < bars.WILD for each in evidence.transcripts)
    return wild and len(words(evidence.transcripts[0].text)) <= 2


def _caption(text: str) -> str:
    return " ".join(text[-LONGEST:].split())
