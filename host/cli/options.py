"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

StateDir = Annotated[Path | None, typer.Option(metavar="DIR", help="Where games and card packs are kept.")]
Web = Annotated[str | None, typer.Option(metavar="[HOST:PORT]", help="Serve the page for phones and a TV.")]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="The settings file.")]
