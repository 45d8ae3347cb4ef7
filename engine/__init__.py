"""The rules of both games, with no I/O and no clock.

`play` decides what a move does and returns that as events; a state is only ever the fold of its events.
Secrets leave through `view` and `public`, and nowhere else.
"""

from engine import facts, fib, leg, record
from engine.cards import FIB_CARD, WILDS, QuestionCard, StoryCard, Wild
from engine.codec import decode, encode
from engine.events import (
    Adjusted,
    Change,
    Ending,
    Event,
    GameOver,
    Joined,
    Left,
    Reopened,
    RoundStarted,
    Scored,
    Started,
    SteppedIn,
    SteppedOut,
    TargetSet,
    Told,
    Voided,
    Why,
)
from engine.fib import FibState, FibView
from engine.game import Events, State, View, evolve, play, public, replay, shows_secret, start, view
from engine.leg import LegState, LegView
from engine.moves import Adjust, Join, Leave, Move, SetTarget, StepIn, StepOut, Stop, Tell, VoidRound
from engine.players import MAX_SEATS, MIN_SEATS, TARGETS, Game, Options, Player, Timer
from engine.refusals import Reason, Refused

__all__ = [
    "FIB_CARD",
    "MAX_SEATS",
    "MIN_SEATS",
    "TARGETS",
    "WILDS",
    "Adjust",
    "Adjusted",
    "Change",
    "Ending",
    "Event",
    "Events",
    "FibState",
    "FibView",
    "Game",
    "GameOver",
    "Join",
    "Joined",
    "Leave",
    "Left",
    "LegState",
    "LegView",
    "Move",
    "Options",
    "Player",
    "QuestionCard",
    "Reason",
    "Refused",
    "Reopened",
    "RoundStarted",
    "Scored",
    "SetTarget",
    "Started",
    "State",
    "StepIn",
    "StepOut",
    "SteppedIn",
    "SteppedOut",
    "Stop",
    "StoryCard",
    "TargetSet",
    "Tell",
    "Timer",
    "Told",
    "View",
    "VoidRound",
    "Voided",
    "Why",
    "Wild",
    "decode",
    "encode",
    "evolve",
    "facts",
    "fib",
    "leg",
    "play",
    "public",
    "record",
    "replay",
    "shows_secret",
    "start",
    "view",
]
