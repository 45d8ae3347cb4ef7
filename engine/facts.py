"""What a host might notice about a game: running tallies, remarks and awards, from public events only."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine import events as ev
from engine import fib, leg
from engine.game import public

STREAK = 3
COMEBACK = 4  # points behind the leader


@dataclass(frozen=True)
class Tally:
    """One seat's game, leaving out void rounds."""

    fooled: int = 0  # fib: wrong accusations drawn and cards claimed safely. leg: wrong bets drawn
    right: int = 0  # accusations, thief calls and bets
    wrong: int = 0
    streak: int = 0  # right calls since the last wrong one
    given: int = 0
    stolen: int = 0  # story cards, once confessed


class RemarkKind(StrEnum):
    """Something worth a word, the most striking first. The comment says what `count` is."""

    BIG_FALL = "big_fall"  # a thief caught within reach of the win: points lost
    TRIPLE_FIB = "triple_fib"  # all three cards shown to be Fibs
    COMEBACK = "comeback"  # into the lead: how far behind they were
    FOOLED_ALL = "fooled_all"  # every bet wrong: bets
    FOOLED_NONE = "fooled_none"  # every bet right: bets
    MATCH_POINT = "match_point"  # newly within reach of the win: points needed
    STREAK = "streak"  # right calls in a row
    NEW_LEADER = "new_leader"  # their score


@dataclass(frozen=True)
class Remark:
    kind: RemarkKind
    seat: int
    count: int


class AwardKind(StrEnum):
    BEST_LIAR = "best_liar"
    SHARPEST_EAR = "sharpest_ear"
    MASTER_THIEF = "master_thief"
    KINDEST = "kindest"


@dataclass(frozen=True)
class Award:
    kind: AwardKind
    seats: tuple[int, ...]
    count: int


_AWARDED_FOR = {
    AwardKind.BEST_LIAR: "fooled",
    AwardKind.SHARPEST_EAR: "right",
    AwardKind.MASTER_THIEF: "stolen",
    AwardKind.KINDEST: "given",
}
_REACH = {"fib": 1, "leg": 3}  # what one call or one bet can win


def tally(events: Iterable[ev.Event]) -> dict[int, Tally]:
    """The tally of everyone who has not left."""
    totals: dict[int, dict[str, int]] = {}
    rounds: dict[int, list[tuple[int, str, int]]] = defaultdict(list)
    current = 0
    for event in public(events):
        match event:
            case ev.Started(players=players):
                totals = {player.id: defaultdict(int) for player in players}
            case ev.Joined(player):
                totals[player.id] = defaultdict(int)
            case ev.Left(seat):
                del totals[seat]
            case ev.RoundStarted(number):
                current = number
            case ev.Voided(number):
                rounds[number] = []
            case leg.Overruled(result):
                current = result.round
                rounds[current] = [deed for deed in rounds[current] if deed[1] == "given"]
        rounds[current] += _deeds(event)
    for number in sorted(rounds):
        for seat, deed, count in rounds[number]:
            if (total := totals.get(seat)) is not None:
                total[deed] += count
                if deed in ("right", "wrong"):
                    total["streak"] = total["streak"] + 1 if deed == "right" else 0
    return {seat: Tally(**total) for seat, total in totals.items()}


def _deeds(event: ev.Event) -> list[tuple[int, str, int]]:
    """What an event adds to whose tally."""
    match event:
        case fib.Accused(seat, was_fib=True) | fib.ThiefCalled(seat, caught=True):
            return [(seat, "right", 1)]
        case fib.Accused(seat, teller) | fib.ThiefCalled(seat, teller):
            return [(seat, "wrong", 1), (teller, "fooled", 1)]
        case fib.ClaimStood(seat, count):
            return [(seat, "fooled", count)]
        case fib.Confessed(thefts):
            return [(theft.seat, "stolen", len(theft.cards)) for theft in thefts]
        case leg.Revealed(result) | leg.Overruled(result):
            calls = [(bet.seat, "wrong" if bet.seat in result.fooled else "right", 1) for bet in result.bets]
            return [*calls, (result.teller, "fooled", len(result.fooled))]
        case leg.Gave(seat, _, points):
            return [(seat, "given", points)]
    return []


def awards(events: Iterable[ev.Event]) -> tuple[Award, ...]:
    """The awards of a game. One that nobody earned, or that everybody would share, is left out."""
    tallies = tally(events)
    earned = []
    for kind, field in _AWARDED_FOR.items():
        counts: dict[int, int] = {seat: getattr(total, field) for seat, total in tallies.items()}
        best = max(counts.values())
        seats = tuple(seat for seat, count in counts.items() if count == best)
        if len(seats) < len(counts):
            earned.append(Award(kind, seats, best))
    return tuple(earned)


def remarks(history: Sequence[ev.Event], latest: Sequence[ev.Event]) -> tuple[Remark, ...]:
    """What is striking about the `latest` move, best first. `history` is the game before that move."""
    before, now = public(history), public(latest)
    found = [*_of_the_round(before, now), *_of_the_scores(before, now)]
    if right := {seat for event in now for seat, deed, _ in _deeds(event) if deed == "right"}:
        found += [
            Remark(RemarkKind.STREAK, seat, total.streak)
            for seat, total in tally(before + now).items()
            if seat in right and total.streak >= STREAK
        ]
    return tuple(sorted(found, key=lambda remark: list(RemarkKind).index(remark.kind)))


def _of_the_round(before: Sequence[ev.Event], now: Sequence[ev.Event]) -> Iterator[Remark]:
    fibs = claimed = 0
    for place, event in enumerate((*before, *now)):
        is_new = place >= len(before)
        match event:
            case ev.Told():
                fibs = 0
            case fib.Claimed(_, count):
                claimed = count
            case fib.Accused(teller=teller, was_fib=True) | fib.ThiefCalled(claimant=teller, caught=False):
                fibs += 1 if isinstance(event, fib.Accused) else claimed
                if is_new and fibs == 3:
                    yield Remark(RemarkKind.TRIPLE_FIB, teller, fibs)
            case leg.Revealed(result) if is_new and len(result.bets) > 1:
                if len(result.fooled) in (0, len(result.bets)):
                    kind = RemarkKind.FOOLED_ALL if result.fooled else RemarkKind.FOOLED_NONE
                    yield Remark(kind, result.teller, len(result.bets))


class _Race:
    """The scores over a game, and how far behind each seat has been since it last led."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self.scores: dict[int, int] = {}
        self.behind: dict[int, int] = {}
        self.target = self.reach = 0
        for event in events:
            self._follow(event)

    @property
    def leader(self) -> int | None:
        best = max(self.scores.values(), default=0)
        leaders = [seat for seat, score in self.scores.items() if score == best]
        return leaders[0] if len(leaders) == 1 else None

    def _follow(self, event: ev.Event) -> None:
        match event:
            case ev.Started(game, players, _, target, score):
                self.scores = {player.id: score for player in players}
                self.target, self.reach = target, _REACH[game]
            case ev.TargetSet(target):
                self.target = target
            case ev.Joined(player, _, score):
                self.scores[player.id] = score
            case ev.Left(seat):
                del self.scores[seat]
            case ev.Scored(_, changes):
                self.scores |= {change.seat: change.score for change in changes}
                best, leader = max(self.scores.values()), self.leader
                for seat, score in self.scores.items():
                    self.behind[seat] = 0 if seat == leader else max(self.behind.get(seat, 0), best - score)


def _of_the_scores(before: Sequence[ev.Event], now: Sequence[ev.Event]) -> Iterator[Remark]:
    by_the_table = (ev.Why.CORRECTION, ev.Why.VOID)
    played = [event for event in now if isinstance(event, ev.Scored) and event.why not in by_the_table]
    if not played:
        return
    old, new = _Race(before), _Race((*before, *now))
    close = new.target - new.reach
    for event in played:
        for change in event.changes:
            was = change.score - change.delta
            if event.why is ev.Why.THIEF and was >= close:
                yield Remark(RemarkKind.BIG_FALL, change.seat, was)
            elif was < close <= change.score < new.target and not any(
                isinstance(e, ev.GameOver) for e in now
            ):
                yield Remark(RemarkKind.MATCH_POINT, change.seat, new.target - change.score)
    if (leader := new.leader) is not None and leader != old.leader:
        if (gap := old.behind.get(leader, 0)) >= COMEBACK:
            yield Remark(RemarkKind.COMEBACK, leader, gap)
        elif gap:
            yield Remark(RemarkKind.NEW_LEADER, leader, new.scores[leader])
