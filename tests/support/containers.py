"""Docker for the tests, on machines that can pull no image."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

SUITE = "bookworm"
BASE_IMAGE = f"dooq-test-base:{SUITE}"

# As in Debian's own slim image.
DPKG_SETTINGS = "force-unsafe-io\npath-exclude /usr/share/doc/*\npath-exclude /usr/share/locale/*\n"


def call(*command, status=0, timeout=1800, **options):
    """Runs a command, checks its exit status unless that is None, and returns all its output."""
    command = [str(part) for part in command]
    process = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=timeout,
        check=False,
        **options,
    )
    assert status in (None, process.returncode), f"{command}\n{process.stdout[-20000:]}"
    return process.stdout


def succeeds(*command):
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def require(condition, what):
    """Skips the test if the machine lacks `what`. In CI it fails instead."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def require_root(*programs):
    require(os.geteuid() == 0, "root")
    for program in programs:
        require(shutil.which(program), program)


def base_image():
    """The name of a minimal Debian image whose apt works as the host's does. It is made once."""
    require_root("docker", "debootstrap")
    require(succeeds("docker", "info"), "a running Docker daemon")
    with (Path(tempfile.gettempdir()) / "dooq-test-base.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not succeeds("docker", "image", "inspect", BASE_IMAGE):
            with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
                _make_base(Path(folder))
    return BASE_IMAGE


def _make_base(folder):
    root = folder / "root"
    (root / "etc/dpkg/dpkg.cfg.d").mkdir(parents=True)
    (root / "etc/dpkg/dpkg.cfg.d/slim").write_text(DPKG_SETTINGS)
    # A host of another release has no mirror for this one, and debootstrap then takes its own.
    mirror = call(
        "apt-get", "indextargets", "--no-release-info", "--format=$(REPO_URI)", f"Release: {SUITE}"
    ).split()[:1]
    call("debootstrap", "--variant=minbase", SUITE, root, *mirror)
    # How apt gets to the mirror, proxies included. The host's other settings name its programs.
    settings = call("apt-config", "dump", "--no-empty", "Acquire").splitlines(keepends=True)
    ways = [line for line in settings if not line.startswith("Acquire::IndexTargets")]
    (root / "etc/apt/apt.conf.d/99host").write_text("".join(ways))
    call("chroot", root, "apt-get", "clean")
    for index in (root / "var/lib/apt/lists").glob("*_*"):
        index.unlink()
    call("tar", "--create", "--file", folder / "root.tar", "--directory", root, ".")
    call("docker", "import", "--change", 'CMD ["bash"]', folder / "root.tar", BASE_IMAGE)
