"""The kiosk's proofs at full size. The tests run the same rigs briefly.

python -m benchmarks.kiosk kills|syncs|cuts|games|audio|start-up|fuzz [--count N] [--seed N]
"""

import argparse
import itertools
import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

import soundfile

import models
from host.sound.audio import HEARING_RATE, resample
from tests.rigs import fuzz, kills, power_cuts, soak

FAULTS = (*kills.FAULTS, "said before its sync", "illegal states")


def recordings(folder):
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".wav", ".flac", ".ogg", ".opus"))
    if not files:
        sys.exit(f"There are no recordings in {folder}.")
    for file in itertools.cycle(files):
        with soundfile.SoundFile(file) as sound:
            for piece in sound.blocks(10 * sound.samplerate, dtype="float32", always_2d=True):
                yield resample(piece.mean(axis=1), sound.samplerate, HEARING_RATE)


def start_ups(scratch, games, readings):
    """The two sizes take turns, so that other load on the machine falls on both."""
    sizes = 10, games
    for size in sizes:
        soak.fill_history(scratch / str(size), size)
    runs = [[soak.start_up(scratch / str(size)) for size in sizes] for _ in range(1 + readings)][1:]
    return {
        size: {
            "median ms": round(1000 * statistics.median(seconds for seconds, _ in own), 1),
            "KB read": own[-1][1] // 1024,
            "journal MB": round((scratch / str(size) / "journal.sqlite3").stat().st_size / 2**20, 1),
        }
        for size, own in zip(sizes, zip(*runs, strict=True), strict=True)
    }


def prove(proof, scratch, count, seed, options):
    match proof:
        case "kills":
            return {options.command: kills.kill_often(scratch, options.command, count or 1000, seed)}
        case "syncs":
            return {"kiosk": power_cuts.trace_syncs(scratch, count or 5000)}
        case "cuts":
            return {game: power_cuts.cut_logs(scratch, game, seed, count) for game in ("fib", "leg")}
        case "games":
            return soak.many_games(scratch, count or 1000, options.readings, mute=options.mute)
        case "audio":
            return soak.long_listening(recordings(options.recordings), count or 3600, options.readings)
        case "start-up":
            return start_ups(scratch, count or 10_000, options.readings)
        case "fuzz":
            return {
                "records": fuzz.fuzz_records(count or 10_000, seed),
                "typed lines": fuzz.fuzz_typed_lines(count or 5000, seed),
                "frames": fuzz.fuzz_frames(count or 100_000, seed),
            }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("proof", choices=["kills", "syncs", "cuts", "games", "audio", "start-up", "fuzz"])
    parser.add_argument("--count", type=int, help="of kills, steps, cuts, games, seconds or inputs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--command", choices=["kiosk", "play"], default="kiosk", help="what to kill")
    parser.add_argument("--readings", type=int, default=10, help="of the gauges or the stopwatch")
    parser.add_argument("--mute", action="store_true", help="soak games without the voice")
    parser.add_argument("--recordings", type=Path, help="a folder of people talking, for `audio`")
    options = parser.parse_args()
    if options.proof == "audio" and not options.recordings:
        parser.error("audio needs --recordings")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"TALLTALE_MODELS": str(models.store()), "XDG_CACHE_HOME": scratch}
        results = prove(options.proof, Path(scratch), options.count, options.seed, options)
    for name, row in results.items():
        print(json.dumps({"of": name, **row}))
    sys.exit(any(row.get(fault) for row in results.values() for fault in FAULTS))


if __name__ == "__main__":
    main()
