"""`talltale kiosk`."""

import os
import sys
from enum import StrEnum
from typing import Annotated

import typer

from host import paths
from host.cli import new_app
from host.cli.options import Config, StateDir, Web
from host.errors import UserError
from host.run.signals import on_stop_signal

app = new_app()


class BoxName(StrEnum):
    """The boxes, for the command line."""

    STARTER = "starter"
    HOODED = "hooded"
    REFERENCE = "reference"
    EIGHT = "eight"
    SIM = "sim"


@app.command()
def kiosk(
    state_dir: StateDir = None,
    config: Config = None,
    box: Annotated[BoxName | None, typer.Option(help="The tabletop box, whatever the settings say.")] = None,
    web: Web = None,
) -> None:
    """Run as an appliance: greet, wait to be woken, and keep hosting whatever breaks."""
    if sys.platform != "linux":
        raise UserError("The kiosk needs Linux, so on this computer use `talltale play`.")
    from host.kiosk.logs import start_logging
    from host.kiosk.running import Kiosk, Options

    start_logging(to_journal="JOURNAL_STREAM" in os.environ)
    host = Kiosk(Options(paths.state_dir(state_dir), config, box.value if box else None, web))
    on_stop_signal(host.stop)
    host.run()
