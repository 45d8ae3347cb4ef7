"""The installer, run in a new Debian root: install, host, upgrade, uninstall. It takes several minutes."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

import models

REPOSITORY = Path(__file__).parents[2]
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
PASSED_ON = ("HF_", "PIP_INDEX_URL", "PIP_DEFAULT_TIMEOUT", "http_proxy", "https_proxy", "no_proxy")
# The mounts are private to each command, and its processes end with it.
ENTER = """
root=$1; shift
mount -t proc proc "$root/proc"
for node in null zero urandom; do mount --bind /dev/$node "$root/dev/$node"; done
exec chroot "$root" "$@"
"""
AS_THE_SERVICE = """
set -a; . /opt/talltale/environment
NOTIFY_SOCKET=/run/notify TALLTALE_OFFLINE=1 HOME=/var/lib/talltale
cd /tmp
exec setpriv --reuid talltale --regid talltale --init-groups --no-new-privs --pdeathsig KILL \\
    /opt/talltale/current/bin/talltale kiosk
"""

pytestmark = [pytest.mark.long, pytest.mark.timeout(3600)]


class Root:
    def __init__(self, path, suite):
        self.path = path
        subprocess.run(
            ["debootstrap", "--variant=minbase", "--include=ca-certificates", suite, path], check=True
        )
        shutil.copy(CERTIFICATES, path / "usr/local/share/ca-certificates/outside.crt")
        shutil.copy("/etc/hosts", path / "etc/hosts")
        (path / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")  # packages start no services
        (path / "usr/sbin/policy-rc.d").chmod(0o755)
        self.env = {name: value for name, value in os.environ.items() if name.startswith(PASSED_ON)}
        self.env |= {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "LANG": "C.UTF-8", "HOME": "/root"}
        self.env |= dict.fromkeys(
            ["PIP_CERT", "SSL_CERT_FILE"], "/usr/local/share/ca-certificates/outside.crt"
        )
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=REPOSITORY, text=True).split("\0"):
            if (REPOSITORY / name).is_file():
                (path / "src" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(REPOSITORY / name, path / "src" / name)

    def start(self, script, **options):
        enter = ["unshare", "--mount", "--pid", "--kill-child", "sh", "-ec", ENTER, "sh", self.path]
        return subprocess.Popen([*enter, "sh", "-ec", script], env=self.env, text=True, **options)

    def run(self, script, status=0):
        process = self.start(
            script, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        output = process.communicate()[0]
        print(f"$ {script}\n{output}")
        assert process.returncode == status
        return output

    def first_word_to_systemd(self):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            (self.path / "run/notify").unlink(missing_ok=True)
            systemd.bind(str(self.path / "run/notify"))
            (self.path / "run/notify").chmod(0o777)
            systemd.settimeout(120)
            service = self.start(AS_THE_SERVICE, stdin=subprocess.DEVNULL)
            try:
                return systemd.recv(100)
            finally:
                service.kill()
                service.wait()
                self.run("flock --wait 60 /var/lib/talltale/lock true")


@pytest.mark.parametrize(
    ("suite", "wanted"), [("trixie", f"whisper-tiny,{models.DEFAULT_VOICE}"), ("bookworm", "whisper-tiny")]
)
def test_install_upgrade_and_uninstall(tmp_path_factory, request, suite, wanted):
    assert os.geteuid() == 0, "debootstrap needs root"
    path = tmp_path_factory.mktemp(suite)
    request.addfinalizer(lambda: request.session.testsfailed or shutil.rmtree(path))
    path.chmod(0o755)
    root = Root(path, suite)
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
    assert root.first_word_to_systemd() == b"READY=1"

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
    assert root.first_word_to_systemd() == b"READY=1"

    root.run("/src/systemd/install --uninstall")
    assert root.run("find /etc/systemd /etc/udev /opt /usr/local /var/cache -name '*talltale*'") == ""
    assert (state / "packs/ours.txt").read_text() == "the owner's"
    assert settings.exists()
    root.run("/src/systemd/install --uninstall --purge")
    assert not state.exists()
    assert not settings.exists()
    root.run("id talltale", status=1)
