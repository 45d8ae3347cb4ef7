"""A new Debian system in a folder, for the installer to change as it likes."""

import os
import shutil
import subprocess
from pathlib import Path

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


class Root:
    def __init__(self, path):
        self.path = path
        self.env = {name: value for name, value in os.environ.items() if name.startswith(PASSED_ON)}
        self.env |= {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "LANG": "C.UTF-8", "HOME": "/root"}
        self.env |= dict.fromkeys(
            ["PIP_CERT", "SSL_CERT_FILE"], "/usr/local/share/ca-certificates/outside.crt"
        )

    def bootstrap(self, suite):
        """Install Debian, with the outside's certificates and names, and the working tree at /src."""
        assert os.geteuid() == 0, "debootstrap needs root"
        path = self.path
        path.chmod(0o755)
        subprocess.run(
            ["debootstrap", "--variant=minbase", "--include=ca-certificates", suite, path], check=True
        )
        shutil.copy(CERTIFICATES, path / "usr/local/share/ca-certificates/outside.crt")
        shutil.copy("/etc/hosts", path / "etc/hosts")
        (path / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")  # packages start no services
        (path / "usr/sbin/policy-rc.d").chmod(0o755)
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
