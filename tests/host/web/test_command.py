"""`talltale play --web`, as it is run."""

import os
import pty
import re
import subprocess
import sys
from types import SimpleNamespace


def test_the_terminal_shows_a_qr_code_and_an_address_that_lets_a_phone_in(tmp_path, sockets):
    screen, terminal = pty.openpty()
    options = ["--players", "Ana,Ben", "--typed", "--web", "127.0.0.1:0", "--state-dir", tmp_path]
    command = [sys.executable, "-m", "host", "play", "leg", *options]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=terminal, stderr=subprocess.PIPE) as host:
        os.close(terminal)
        try:
            shown = b""
            while b"The join code is" not in shown:
                shown += os.read(screen, 4096)
            url, code = re.search(r"Phones: (\S+)/#(\d{4})", shown.decode(errors="ignore")).groups()
            assert "█▀".encode() in shown

            phone = sockets.open(SimpleNamespace(url=url))
            phone.send(code=code)
            phone.send(type="sit", seat=0, name="Ana")
            phone.wait(lambda: phone.scene and phone.scene["me"] == 0)
        finally:
            host.terminate()
        assert (host.communicate()[1], host.returncode) == (b"", 0)
    os.close(screen)
