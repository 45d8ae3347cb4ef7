"""The installer, run in a new Debian root: install, host, upgrade, uninstall. It takes several minutes."""

import os
import shutil
import socket
import subprocess

import pytest

import models
from tests.rigs.debian_root import Root

AS_THE_SERVICE = """
set -a; . /opt/talltale/environment
NOTIFY_SOCKET=/run/notify TALLTALE_OFFLINE=1 HOME=/var/lib/talltale
cd /tmp
exec setpriv --reuid talltale --regid talltale --init-groups --no-new-privs --pdeathsig KILL \\
    /opt/talltale/current/bin/talltale kiosk
"""

pytestmark = [pytest.mark.long, pytest.mark.timeout(3600)]


def first_word_to_systemd(root):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        (root.path / "run/notify").unlink(missing_ok=True)
        systemd.bind(str(root.path / "run/notify"))
        (root.path / "run/notify").chmod(0o777)
        systemd.settimeout(120)
        service = root.start(AS_THE_SERVICE, stdin=subprocess.DEVNULL)
        try:
            return systemd.recv(100)
        finally:
            service.kill()
            service.wait()
            root.run("flock --wait 60 /var/lib/talltale/lock true")


@pytest.mark.parametrize(
    ("suite", "wanted"), [("trixie", f"whisper-tiny,{models.DEFAULT_VOICE}"), ("bookworm", "whisper-tiny")]
)
def test_install_upgrade_and_uninstall(tmp_path_factory, request, suite, wanted):
    path = tmp_path_factory.mktemp(suite)
    request.addfinalizer(lambda: request.session.testsfailed or shutil.rmtree(path))
    root = Root(path)
    root.bootstrap(suite)
    settings, state = path / "etc/talltale/settings.toml", path / "var/lib/talltale"

    root.run(f"/src/systemd/install --box reference --models {wanted}")
    assert '\npreset = "reference"' in settings.read_text()
    assert {"audio", "dialout", "gpio"} <= set(root.run("id -Gn talltale").split())
    assert root.run("systemctl is-enabled talltale.service talltale-poweroff.path").split() == ["enabled"] * 2
    assert root.run("cd /etc/systemd/system; systemd-analyze verify talltale*") == ""
    if suite == "bookworm" or os.uname().machine == "aarch64":  # a PC has no lgpio for Python 3.13
        root.run("cd /tmp; /opt/talltale/current/bin/python -c 'from lgpio import gpiochip_open'")
    if suite == "trixie":  # older versions lack the command
        root.run("udevadm verify /etc/udev/rules.d/70-talltale.rules")
    speech = {file.name for file in (path / "var/cache/talltale/speech").iterdir()}
    assert len(speech) > 200
    assert first_word_to_systemd(root) == b"READY=1"

    root.run("TALLTALE_OFFLINE=1 talltale play fib --players Ana,Ben,Cy --typed --config /dev/null")
    (state / "packs").mkdir(exist_ok=True)
    (state / "packs/ours.txt").write_text("the owner's")
    record = root.run("talltale record")
    assert "players Ana, Ben, Cy" in record
    assert root.run("find /var/lib/talltale /var/cache/talltale ! -user talltale") == ""
    settings.write_text(settings.read_text().replace("# volume = 7", "volume = 3"))

    first = (path / "opt/talltale/current").readlink()
    root.run("/src/systemd/install --models no-such-model", status=2)
    assert (path / "opt/talltale/current").readlink() == first
    root.run(f"/src/systemd/install --box=eight --models {wanted}")
    assert [release.name for release in (path / "opt/talltale/releases").iterdir()] == [
        (path / "opt/talltale/current").readlink().name
    ]
    assert (path / "opt/talltale/current").readlink() != first
    assert "\nvolume = 3" in settings.read_text()
    assert '\npreset = "eight"' in settings.read_text()
    assert root.run("talltale record") == record
    assert first_word_to_systemd(root) == b"READY=1"

    root.run("/src/systemd/install --uninstall")
    assert root.run("find /etc/systemd /etc/udev /opt /usr/local /var/cache -name '*talltale*'") == ""
    assert (state / "packs/ours.txt").read_text() == "the owner's"
    assert settings.exists()
    root.run("/src/systemd/install --uninstall --purge")
    assert not state.exists()
    assert not settings.exists()
    root.run("id talltale", status=1)
