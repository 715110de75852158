"""A bundle's list of its files, as `sha256sum` writes and checks it."""

from hashlib import file_digest
from pathlib import Path

from django.core.management import CommandError
from django.utils.translation import gettext as _

NAME = "SHA256SUMS"


def write(bundle: Path) -> str:
    """Returns the list's own checksum, which vouches for everything else."""
    (bundle / NAME).write_text("".join(f"{line}\n" for line in _lines(bundle)))
    return _digest(bundle / NAME)


def check(bundle: Path) -> None:
    if not (bundle / NAME).is_file():
        raise CommandError(_("%s is not a bundle of Countersign's.") % bundle)
    if odd := set((bundle / NAME).read_text().splitlines()) ^ set(_lines(bundle)):
        message = _("The bundle is damaged: %s is changed, missing or added. Copy it again.")
        raise CommandError(message % min(line.partition("  ")[2] for line in odd))


def _lines(bundle: Path) -> list[str]:
    """A note left beside the installer, or a hidden folder of the drive's, is no part of it."""
    files = [*bundle.glob("[!.]*/**/*"), bundle / "install.sh", bundle / "bundle.env"]
    return [f"{_digest(f)}  {f.relative_to(bundle)}" for f in sorted(files) if f.is_file()]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
