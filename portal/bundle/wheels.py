"""Countersign and its libraries as wheels, in the versions that run here."""

import os
import platform
import re
import subprocess
from importlib.metadata import distributions
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.management import CommandError
from django.utils.translation import gettext as _
from packaging.utils import parse_wheel_filename
from packaging.version import Version

from portal.bundle.programs import GLIBC

MANYLINUX = re.compile(r"manylinux_(\d+)_(\d+)_")
OLDEST = 17  # Of glibc's minor versions, under the name manylinux2014 too.


def pack(project: Path, python: Path, folder: Path) -> Version:
    """Of a checkout or a wheel. Returns the oldest glibc on which all of them run."""
    versions = {each.name: each.version for each in distributions() if each.name != "countersign"}
    with NamedTemporaryFile("w") as pins:
        pins.writelines(f"{name}=={version}\n" for name, version in versions.items())
        pins.flush()
        done = _pip(python, "wheel", f"--constraint={pins.name}", f"--wheel-dir={folder}", project)
    if done.returncode:
        why = done.stderr.rpartition("ERROR:")[2].strip().partition("\n")[0]
        raise CommandError(_("The libraries could not be collected: %s") % why)
    for wheel in list(folder.iterdir()):
        if glibc_of(wheel) > Version(GLIBC):
            _swap_for_older(wheel, python)
    return max(map(glibc_of, folder.iterdir()))


def glibc_of(wheel: Path) -> Version:
    """What it asks for, or the programs' own where that is more."""
    asked = [Version(".".join(found)) for found in MANYLINUX.findall(wheel.name)]
    return max(min(asked, default=Version(GLIBC)), Version(GLIBC))


def _swap_for_older(wheel: Path, python: Path) -> None:
    """pip takes the newest build that this machine can run. Most libraries have an older too."""
    name, version, *_rest = parse_wheel_filename(wheel.name)
    kinds = [
        *(f"manylinux_2_{n}" for n in range(OLDEST, Version(GLIBC).minor + 1)),
        "manylinux2014",
    ]
    platforms = [f"--platform={kind}_{platform.machine()}" for kind in kinds]
    wanted = ("--no-deps", "--only-binary=:all:", *platforms, f"{name}=={version}")
    if not _pip(python, "download", f"--dest={wheel.parent}", *wanted).returncode:
        wheel.unlink()


def _pip(python: Path, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    """The bundle's own Python asks, so that each wheel is one that it can load."""
    return subprocess.run(
        [python, "-I", "-m", "pip", "--quiet", "--no-input", *arguments],
        env={**os.environ, "PIP_DISABLE_PIP_VERSION_CHECK": "1"},
        capture_output=True,
        text=True,
    )
