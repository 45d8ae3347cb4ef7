"""`talltale kiosk`."""

import os
import signal
from enum import StrEnum
from typing import Annotated

import typer

from host import paths
from host.cli import new_app
from host.cli.options import Config, StateDir, Web

app = new_app()


class BoxName(StrEnum):
    """The boxes, for the command line."""

    REFERENCE = "reference"
    EIGHT = "eight"
    SIM = "sim"


@app.command()
def kiosk(
    state_dir: StateDir = None,
    config: Config = None,
    box: Annotated[BoxName | None, typer.Option(help="The tabletop box, unless the settings say.")] = None,
    web: Web = None,
) -> None:
    """Run as an appliance: greet, wait to be woken, and keep hosting whatever breaks."""
    from host.kiosk.logs import start_logging
    from host.kiosk.running import Kiosk, Options

    start_logging(to_journal="JOURNAL_STREAM" in os.environ)
    host = Kiosk(Options(paths.state_dir(state_dir), config, box.value if box else None, web))
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: host.stop())
    host.run()
