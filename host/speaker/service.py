"""The running service: the journal, the tables and the server, until it is told to stop."""

import asyncio
import gc
import signal
from pathlib import Path

from host.language.phrasebook import book
from host.language.script import script
from host.settings import Settings
from host.speaker.server import Server
from host.speaker.tables import Tables
from host.store.journal import Journal


async def run(host: str, port: int, folder: Path, settings: Settings) -> None:
    """Serve until SIGINT or SIGTERM."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    with Journal(folder) as journal:
        book(), script()  # read now, not during somebody's first turn
        gc.freeze()  # a collection that walks every module holds up all the tables
        server = Server(Tables(journal, settings.game).answer)
        port = await server.open(host, port)
        print(f"Listening on tcp://{f'[{host}]' if ':' in host else host}:{port}", flush=True)
        if host not in ("127.0.0.1", "::1", "localhost"):
            print("Wyoming has no login: anyone who can reach this port can play or stop a game.", flush=True)
        await stop.wait()
        await server.close()
