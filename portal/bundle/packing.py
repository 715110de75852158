"""Making a bundle, on a machine that has a network."""

import platform
import shlex
import shutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from governance.gateway.jobs import Job
from portal.bundle import checksums, programs, weights, wheels
from portal.launcher import encoders, local_model, voices
from portal.launcher.installs import FONTS, OLLAMA, POSTGRESQL, VALKEY, Package, installed
from portal.launcher.progress import progress_bar

PYTHON = Package("Python", ("python {}.{}.* *_cp*".format(*sys.version_info), "pip"))
MICROMAMBA = Package("Micromamba", ("micromamba 2.*",))  # One file, which installs that Python.


def pack(target: Path, project: Path, *, dictation: str | None, spoken: Sequence[str]) -> str:
    """The folder appears whole or not at all. Returns the checksum of its checksums."""
    if target.exists():
        raise CommandError(_("%s exists already. Choose another name.") % target)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as scratch:
        (bundle := Path(scratch, "bundle")).mkdir()
        _pack_speech(bundle, dictation, spoken)
        models = pack_models(bundle)  # Early, being the likeliest to fail.
        describe(bundle, **models, GLIBC=_pack_software(bundle, project))
        digest = checksums.write(bundle)
        bundle.rename(target)
    return digest


def pack_models(bundle: Path) -> dict[str, str]:
    """Those that `serve` would fetch here. Returns what to call each on the other machine."""
    names = dict.fromkeys(("CHAT", "EMBEDDING", "RERANKING"), "none")
    for chosen in map(weights.portable, local_model.wanted(stand_in=False)):
        with progress_bar(_("Downloading %s") % chosen.title) as report:
            weights.pack_chat(chosen, bundle, report)
        names["CHAT"] = chosen.source
    for job in (Job.EMBEDDING, Job.RERANKING):
        if wanted := encoders.wanted(job):
            with progress_bar(_("Downloading %s") % wanted.title) as report:
                weights.pack_encoder(chosen := weights.portable(wanted), job, bundle, report)
            names[job.upper()] = chosen.source
    return names


def describe(bundle: Path, **facts: str) -> None:
    """Adds the installer, and what it has to know."""
    facts |= {"VERSION": version("countersign"), "MACHINE": platform.machine()}
    lines = [f"BUNDLE_{name}={shlex.quote(value)}\n" for name, value in facts.items()]
    (bundle / "bundle.env").write_text("".join(lines))
    shutil.copyfile(Path(__file__).with_name("install.sh"), bundle / "install.sh")


def _pack_speech(bundle: Path, dictation: str | None, spoken: Sequence[str]) -> None:
    if any(Path(source).expanduser().exists() for source in filter(None, (dictation, *spoken))):
        raise CommandError(
            _("Carry a speech model's own files across, and give their path to install-voice.")
        )
    cache = Path(settings.SPEECH_MODELS)
    if dictation:
        with progress_bar(str(Job.DICTATION.label)) as report:
            weights.pack_built(voices.install_whisper(dictation, report), cache, bundle)
    if spoken:
        with progress_bar(str(Job.SPEECH.label)) as report:
            weights.pack_built(voices.install_voices(spoken, report), cache, bundle)


def _pack_software(bundle: Path, project: Path) -> str:
    """Returns the oldest glibc on which it runs."""
    chat = [OLLAMA] if (bundle / "models" / "chat").exists() else []
    for package in (PYTHON, POSTGRESQL, VALKEY, FONTS, *chat):
        with progress_bar(_("Downloading %s") % package.title):
            programs.pack(package, bundle)
    shutil.copyfile(installed(MICROMAMBA) / "micromamba", bundle / "programs" / "micromamba")
    python = installed(PYTHON) / "python"
    with progress_bar(_("Collecting the libraries")):
        return str(wheels.pack(project, python, bundle / "wheels"))
