"""What a kill cannot show: that moves are synced before they are said, and that a torn log does no harm."""

import json
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from host.kiosk.journal_rescue import usable_journal
from host.store.database import FILE_NAME
from host.store.journal import Journal
from tests.rigs.table import Table, play_on, play_out

LOG_HEADER, FRAME = 32, 24 + 4096  # bytes


def trace_syncs(scratch, steps):
    """Follow the kiosk's system calls while a crowd plays."""
    command = ["strace", "-y", "-s200", "-o", scratch / "trace", "-e", "trace=write,pwrite64,fsync,fdatasync"]
    command += [sys.executable, "-m", "tests.rigs.crowd", str(steps), "kiosk", "--config", "/dev/null"]
    command += ["--state-dir", scratch / "state"]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True, **quiet)
    tally = Counter({"moves announced": 0, "said before its sync": 0})
    unsynced, synced, shown = False, False, None
    for call in (scratch / "trace").read_text().splitlines():
        if re.match(r"\w+\(\d+<[^>]*-wal>", call):
            unsynced = "sync(" not in call.partition("<")[0] or not call.endswith("= 0")
            synced |= not unsynced
        elif said := re.match(r'write\(1<[^>]*>, (".*")', call):
            scene = json.loads(json.loads(said[1]))
            moved = scene["game"] is not None and (scene["game"], scene["views"]) != shown
            tally.update(
                {"moves announced": moved, "said before its sync": unsynced or (moved and not synced)}
            )
            shown, synced = (scene["game"], scene["views"]), False
    return dict(tally)


def cut_logs(scratch, game, seed, most=None):
    """Cut a game's write-ahead log in and between its frames, and host from each stump.

    Every other stump is followed by noise, as a card leaves when it loses power in the middle of a write.
    """
    rng = random.Random(seed)
    with Journal(scratch / game) as journal:
        play_out(Table(game, 3, journal=journal, seed=seed, fib_target=7, leg_target=13), rng)
        whole = journal.entries(1)
        base, log = ((scratch / game / f"{FILE_NAME}{end}").read_bytes() for end in ("", "-wal"))
    ends = range(LOG_HEADER, len(log) + 1, FRAME)
    inside = (end - back for end in ends[1:] for back in (1, rng.randrange(2, FRAME), FRAME - 10))
    cuts = [*range(1, LOG_HEADER), *ends[:-1], *inside]
    cuts = [0, *sorted(rng.sample(cuts, most) if most else cuts), len(log)]
    tally, kept, seen = Counter({"illegal states": 0}), 0, set()
    for number, cut in enumerate(cuts):
        folder = scratch / "stump"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        (folder / FILE_NAME).write_bytes(base)
        noise = bytes(byte ^ rng.randrange(1, 256) for byte in log[cut : cut + FRAME]) if number % 2 else b""
        (folder / f"{FILE_NAME}-wal").write_bytes(log[:cut] + noise)
        journal, news = usable_journal(folder)
        with journal:
            entries = journal.entries(1)
            legal = not news and entries == whole[: len(entries)] and len(entries) >= kept
            goes_on = play_on(Table(journal=journal, opening={"resume": True}), rng, "voice")
        tally.update({"cuts": 1, "illegal states": not (legal and goes_on)})
        kept = len(entries)
        seen.add(kept)
    assert kept == len(whole), "the uncut log must hold the whole game"
    return {**tally, "different states": len(seen)}
