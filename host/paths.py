"""Where things live when the owner has not said."""

from pathlib import Path

import platformdirs


def state_dir(given: Path | None = None, *, name: str = "talltale") -> Path:
    """The folder with the journal and the owner's card packs."""
    return given.expanduser() if given else platformdirs.user_state_path(name)


def config_file() -> Path:
    """The settings file that is read when there is no `--config`."""
    return platformdirs.user_config_path("talltale") / "settings.toml"


def cache_dir() -> Path:
    """The folder for what can be made again, such as rendered speech."""
    return platformdirs.user_cache_path("talltale")
