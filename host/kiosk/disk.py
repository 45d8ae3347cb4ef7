"""Small files that outlast a power cut, and room held back for the day that the card is full."""

import contextlib
import os
import shutil
from pathlib import Path

RESERVE = "reserve"
RESERVE_BYTES = 8 * 2**20  # the write-ahead log at its longest, and dozens of games
LOW = 2**20
PLENTY = 8 * RESERVE_BYTES


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file, so that it is either as it was or complete."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def tend_reserve(folder: Path) -> bool:
    """Hold room back while there is plenty, and give it up when there is none. True if the disk is low."""
    reserve = folder / RESERVE
    with contextlib.suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        free = shutil.disk_usage(folder).free
        if free < LOW:
            reserve.unlink(missing_ok=True)
        elif free > PLENTY and not (reserve.exists() and reserve.stat().st_size):
            with reserve.open("wb") as file:
                os.posix_fallocate(file.fileno(), 0, RESERVE_BYTES)
        return free < RESERVE_BYTES
    return False
