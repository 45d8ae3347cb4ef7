"""Settings that always load: the owner's, else the last that worked, else the defaults."""

import contextlib
import logging
from pathlib import Path

from host import paths
from host.errors import UserError
from host.kiosk.disk import write_whole
from host.settings import LARGEST_FILE, Settings, load_settings

LAST_GOOD = "settings-last-good.toml"
BROKEN = "settings-broken.toml"

log = logging.getLogger(__name__)


def usable_settings(config: Path | None, folder: Path, box: str | None = None) -> tuple[Settings, list[str]]:
    """The settings, and the lines to say about them. The owner's file is only ever copied."""
    source = config.expanduser() if config else paths.config_file()
    try:
        settings = _load(config, box)
    except (UserError, OSError) as error:
        log.error("%s", error)
        _copy(source, folder / BROKEN)
    else:
        _copy(source, folder / LAST_GOOD)
        return settings, []
    try:
        return _load(folder / LAST_GOOD, box), ["kiosk.old-settings"]
    except UserError:
        return Settings(), ["kiosk.default-settings"]


def _load(config: Path | None, box: str | None) -> Settings:
    settings = load_settings(config)
    if box != "sim":
        settings.box.with_preset(box)  # refuses a preset whose pins the settings have taken
    return settings


def _copy(source: Path, target: Path) -> None:
    """Copy whole or not at all, and spare the card a write when nothing has changed."""
    with contextlib.suppress(OSError):
        with source.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if not target.exists() or target.read_bytes() != data:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(target, data)
