import json
import subprocess
import sys

import pytest

from host.cli.score import MAX_BYTES, score
from host.errors import UserError

RECORD = "game fib\r\nplayers Zoë,\u00a0Ben\r\nZOË: tell\r\nBen: accuse 1 story\r\nstop\r\n"
RESULT = {"scores": {"Zoë": 1, "Ben": 0}, "winners": ["Zoë"]}


def run(text):
    command = [sys.executable, "-m", "host", "score", "-"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=False)


def test_the_command_reads_standard_input():
    done = run(RECORD)
    assert (done.returncode, json.loads(done.stdout), done.stderr) == (0, RESULT, b"")


def test_an_illegal_move_exits_with_2_and_its_line():
    done = run(RECORD.replace("ZOË", "Ben"))
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.startswith(b"line 3: ")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_as_editors_save_it(tmp_path, capsys, mark, encoding):
    (path := tmp_path / "game.txt").write_bytes((mark + RECORD).encode(encoding))
    score(str(path))
    assert json.loads(capsys.readouterr().out) == RESULT


@pytest.mark.parametrize("encoding", ["cp1252", "utf-32"])
def test_other_encodings(tmp_path, capsys, encoding):
    (path := tmp_path / "game.txt").write_bytes(RECORD.encode(encoding))
    score(str(path))
    assert json.loads(capsys.readouterr().out) == RESULT


@pytest.mark.parametrize(
    ("data", "message"),
    [(None, "Cannot read"), (b"#" * (MAX_BYTES + 1), "too big"), (b"game fib\n\x81\xff", "line 2: .*UTF-8")],
    ids=["missing", "oversize", "binary"],
)
def test_a_file_that_cannot_be_scored(tmp_path, data, message):
    path = tmp_path / "game.txt"
    if data:
        path.write_bytes(data)
    with pytest.raises(UserError, match=message):
        score(str(path))
