import re
from pathlib import Path

import pytest

from host.settings import BadSettings, Settings, load_settings

DOCS = Path(__file__).parents[2] / "docs"


def load(tmp_path, content):
    path = tmp_path / "settings.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings(path)


def test_no_file_is_the_defaults_but_a_named_one_must_exist(tmp_path):
    assert load_settings() == Settings()
    with pytest.raises(BadSettings, match=r"missing\.toml"):
        load_settings(tmp_path / "missing.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_opens_however_it_was_saved(tmp_path, encoding, newline):
    text = newline.join(["version = 1", "[sound]", 'speaker =\xa0"Caf\xe9"', ""])
    assert load(tmp_path, text.encode(encoding)).sound.speaker == "Caf\xe9"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("[game]\nvolume = 11", "game.volume"),
        ("[game]\ntimer = 'sometimes'", "game.timer"),
        ("[game]\ntimre = 'off'", "game.timre: there is no such setting"),
        ("game = 3", "game"),
        ("version = 2", "version"),
        ("[box]\nhat = 'bowler'", "box.hat"),
        ("[game\n", "line 1"),
        ("#" * 70_000, "too large"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_names_the_key(tmp_path, content, named):
    with pytest.raises(BadSettings, match=re.escape(named)):
        load(tmp_path, content)


def test_the_docs_list_every_key_and_their_example_loads(tmp_path):
    page = (DOCS / "settings.md").read_text(encoding="utf-8")
    assert load(tmp_path, re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]) != Settings()
    manual = "".join(path.read_text(encoding="utf-8") for path in DOCS.glob("*.md"))
    keys = [key for table in Settings().model_dump().values() if isinstance(table, dict) for key in table]
    assert [key for key in keys if not re.search(rf"`(\w+\.)?{key}`|^{key} =", manual, re.MULTILINE)] == []
