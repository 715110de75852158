"""Filling the cache from a bundle, so that no start has anything to download."""

import shlex
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from portal.bundle import checksums, programs, weights
from portal.launcher.installs import FONTS, OLLAMA, POSTGRESQL, VALKEY
from portal.launcher.progress import progress_bar


def unpack(bundle: Path) -> None:
    checksums.check(bundle)
    for package in (POSTGRESQL, VALKEY, FONTS, OLLAMA):
        programs.unpack(package, bundle)
    for cache in (settings.ENCODERS, settings.SPEECH_MODELS):
        weights.unpack_built(Path(cache), bundle)
    facts = dict(line.split("=", 1) for line in shlex.split((bundle / "bundle.env").read_text()))
    if (chat := facts["BUNDLE_CHAT"]) != "none":
        with progress_bar(_("Installing %(program)s") % {"program": Path(chat).name}) as report:
            weights.unpack_chat(chat, bundle, report)
