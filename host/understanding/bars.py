"""Every number that a decision turns on and that is not fitted. Each is a chance, unless it says its unit.

The fitted ones are in `decide/clarity.json`. Those that only say where an utterance begins and ends, or how
widely to search, are the ears' own.
"""

from typing import NamedTuple


class Harm(NamedTuple):
    """What each slip costs the table, where an answer that goes unheard costs 1. The bars follow from it."""

    wrong: float  # acting on what was not meant
    butting_in: float  # asking back about what was not meant
    delay: float = 0.7  # asking back about what was

    @property
    def act(self) -> float:
        """The chance from which acting costs less than asking back."""
        return (self.wrong - self.butting_in) / (self.wrong - self.butting_in + self.delay)

    @property
    def ask_back(self) -> float:
        """The chance from which asking back costs less than letting it go."""
        return self.butting_in / (self.butting_in + 1 - self.delay)

    @property
    def part(self) -> float:
        """The chance from which to act on a part of an answer, which cannot be said no to."""
        return (1 + self.act) / 2


DIRECT = Harm(wrong=1.3, butting_in=0.15)  # after a question: it acts from 0.62, and asks back from 0.33
ADDRESSED = Harm(wrong=1.25, butting_in=0.1)  # the same, where a miss gets a reply too: 0.62 and 0.25
CHATTY = Harm(wrong=1.9, butting_in=0.25)  # while people talk among themselves: 0.70 and 0.45
COMMAND = Harm(wrong=1.7, butting_in=0.2)  # 0.68 and 0.40
OUTVOTED, ONLY_ASKED = 0.5, 0.58  # a meaning with a lesser share of the transcripts has at most this clarity

# Which transcripts count.
READ, WORTH_READING = 3, 0.04  # at most so many are read for their sense, each with at least this chance
WORDY = 0.3  # that there were words at all; below it there is no caption either
WILD = -2.8  # log odds: one or two words that fit the sound no better are a guess at a noise

# Where people chat, the log odds that words which could be an answer were meant as one. They add up.
FOR_THE_HOST = 3.5
POINTED = 0.6  # times the log odds by which the wording is likelier as an answer than as talk
WORDING = (-1.0, 11.0)  # the least and most that those count for. With no trigrams, a phrase has the most
CROWDED = -3.5  # straight after other speech as loud
CROWDED_FOR = (0.8, 2.5)  # seconds, between which that fades
BUSY = -3.0  # in a room that is busy with talk
FAR = -2.0  # for a voice that talks on and on
ENDING = 0.6  # times those three, for a story's end in own words. Its phrases are spared them
HALF_HEARD = 0.56  # where people chat, what is in doubt by its sound is asked back only from here
LONE_WORD = -1.0  # after a direct question, for one word that is no phrase, plus its wording: "wow" is no yes

# The table against the background.
CLEAR = 0.9  # an answer this sure shows how loud the players are, and need not wait for the pause to end
FAINT = 25.0  # decibels below such an answer, where only another as sure counts
HOPEFUL = 0.1  # a doubtful answer is heard again, with all of its last sound
GOING_ON = 0.35  # the detector's chance of more to come, at which even a clear answer waits
AMID_TALK = 0.5  # how busy with talk a room is when its scraps are no longer worth a second hearing
DISTANT = 0.3  # the chance that a voice is a player's, below which a slow machine does not hear it
SAME_VOICE = 6.0  # decibels
BREATH = 0.7  # seconds: within it, the second of two halves may finish the first, and a word is not said anew
MENDING = 1.2  # seconds: within it, more words may correct an answer
HOLDING = 2.5  # seconds: the longest that the host keeps quiet for them
HAILED = 2.0  # seconds: within it, what follows a lone "Host" is said to the host

# Reading a text.
DOUBTFUL = 0.5  # the chance of what may only be asked back
NOT_ON_OFFER = 2.0  # log odds against a meaning that the ask does not take, which then counts as talk
CLAUSE = 0.45  # a less likely reading of one clause among several is not given; the clause is unclear
UNACCOUNTED = 0.55  # times the chance of the other clauses, where the ask cannot be told that one is unclear
NAME, NAME_AS_WORD = 0.17, 0.06  # the share of a name's sounds that may differ; in a word such as "been"
NAME_LEAD = 0.08  # the same share, by which it must beat the next player's

# Sense against sound. The strain of a match by sound is the share of its allowance that it used.
POSSIBLE, SURE, PLAIN = 0.35, 0.7, 0.85  # a sense that a doubtful sound gives way to; a clear one; a hint
CERTAIN, HAIR = 0.97, 0.1  # a sense that, in everyday words, gives way only to a match of so little strain
PLAUSIBLE = 0.3  # the sense behind a phrase that is enough for any sure match
SLIP, SLIP_IF_ADDRESSED = 0.45, 0.7  # the strain of a match that needs no sense behind it

# A match by sound. Distances are in sounds: a phrase of n may be off by SLACK + n * RATE.
SLACK, RATE = 0.2, 0.18
LENIENCE = 0.08  # for each of a phrase's sounds, when phrases are ranked
CLEAR_LEAD, LEAD_RATE = 1.5, 0.12  # with every other answer so far behind, so much is added to the rate
MARGIN, NAME_MARGIN = 0.3, 0.4  # by which the nearest answer must beat the next, and one with another name
WORTH_ASKING = 1.6  # times the allowance
COMMAND_SHARE, BARE_COMMAND_SHARE = 0.9, 0.3  # of the allowance, with and without the wake word
