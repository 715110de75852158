"""The keys without which the rows are of no use, from wherever this machine was given them."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from governance import secrets
from portal.backup.contents import Keys
from portal.backup.private import private_file
from portal.config.home import home

# The embedded servers' passwords belong to those servers, which a restore does not replace.
APART = {"django", "audit", "postgres", "valkey"}


def in_use() -> Keys:
    files = [file for file in (home() / "secrets").glob("[!.]*") if file.name not in APART]
    return Keys(
        secret=[str(key) for key in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)],
        audit=settings.AUDIT_KEYS,
        generated={file.name: file.read_text() for file in files if file.is_file()},
        named={name: key for name in secrets.names() if (key := secrets.read(name))},
    )


def require_room_for(keys: Keys) -> None:
    """A variable wins over a restored file, and would leave the trail or the seeds unreadable."""
    here = in_use()
    for variable, lacking in {
        "COUNTERSIGN_SECRET_KEY": set(keys.secret) - set(here.secret),
        "COUNTERSIGN_AUDIT_KEYS": set(keys.audit) - set(here.audit),
    }.items():
        if lacking and secrets.given(variable):
            message = _(
                "%(variable)s lacks a key that this backup needs. Unset it and its _FILE, and the "
                "backup's keys are restored to %(folder)s. Nothing was changed."
            )
            raise CommandError(message % {"variable": variable, "folder": home() / "secrets"})


def put_back(keys: Keys) -> None:
    """Those that the environment gives already are not written to disk."""
    files = {name: key for name, key in keys.generated.items() if name not in APART}
    if not secrets.given("COUNTERSIGN_SECRET_KEY"):
        files["django"] = "\n".join(keys.secret)
    if not secrets.given("COUNTERSIGN_AUDIT_KEYS"):
        files["audit"] = "\n".join(keys.audit)
        settings.AUDIT_KEYS = keys.audit  # For the restore's own event.
    for name, key in files.items():
        _write(home() / "secrets", name, key)
    for name, key in keys.named.items():
        if secrets.read(name) != key:
            same = [file.name for file in secrets.folder().glob("*") if file.stem.lower() == name]
            for file_name in same or [name]:
                _write(secrets.folder(), file_name, key)


def _write(folder: Path, name: str, key: str) -> None:
    with private_file(folder / Path(name).name, replace=True) as file:
        file.write(key.encode())
