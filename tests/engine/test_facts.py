import pytest

from engine import fib
from engine.facts import Award, AwardKind, Remark, Tally, awards, remarks, tally
from tests.rigs.bots import ANA, BEN, CY, STORIES, Table

PASSED = "Ana: tell; Ben: pass; Cy: pass"
TRIPLE = "Ana: tell; Ben: accuse 1 fib; Ben: accuse 2 fib; Ben: accuse 3 fib"
BETS = "Cy: tell; Ana: bet 3 true; Ben: bet 1 true"


@pytest.mark.parametrize(
    ("game", "moves", "expected"),
    [
        ("fib", "Ana: tell; Ben: accuse 1 fib", []),
        ("fib", "Ana: score 10", []),
        ("fib", TRIPLE, [("triple_fib", ANA, 3), ("streak", BEN, 3)]),
        ("fib", f"{PASSED}; Ana: claim 3", []),
        ("fib", f"{PASSED}; Ana: claim 3; Cy: thief honest", [("triple_fib", ANA, 3)]),
        ("fib", f"Ana: score 8; {PASSED}; Ana: claim 2", [("match_point", ANA, 1)]),
        ("fib", f"Ana: score 8; {PASSED}; Ana: claim 2; Cy: thief caught", [("big_fall", ANA, 10)]),
        ("fib", f"Ben: score 1; {PASSED}; Ana: claim 2", [("new_leader", ANA, 2)]),
        ("leg", f"{BETS}; Cy: reveal false", [("fooled_all", CY, 2)]),
        ("leg", f"{BETS}; Cy: reveal true", [("fooled_none", CY, 2)]),
        (
            "leg",
            "Ana: score 8; Ben: score 12; Cy: tell; Ana: bet 3 true; Ben: bet 3 false; Cy: reveal true",
            [("comeback", ANA, 4)],
        ),
    ],
)
def test_remarks_on_the_last_move(game, moves, expected):
    table = Table(game)
    latest = table.play(moves)
    assert remarks(table.events[: -len(latest)], latest) == tuple(Remark(*remark) for remark in expected)


def test_an_overruled_round_counts_once_and_a_void_one_not_at_all():
    table = Table("leg")
    table.play(f"{BETS}; Cy: reveal true; overrule")
    assert tally(table.events) == {ANA: Tally(wrong=1), BEN: Tally(wrong=1), CY: Tally(fooled=2)}
    table.play("void last")
    assert awards(table.events) == ()


def test_a_theft_earns_its_award_only_once_confessed():
    table = Table("fib", deck=STORIES, dealt=True)
    table.play(fib.Lay(ANA, (0, 1, 2)), "Ana: tell; Ben: accuse 1; Ben: pass; Cy: pass")
    table.play(fib.Take(ANA, (2, 3)), "no thief")
    earned = (Award(AwardKind.BEST_LIAR, (ANA,), 2), Award(AwardKind.SHARPEST_EAR, (BEN,), 1))
    assert awards(table.events) == earned
    table.play("stop")
    assert awards(table.events) == (*earned, Award(AwardKind.MASTER_THIEF, (ANA,), 2))
