"""Whether this machine has the installation's keys and its file store."""

import hmac
from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.utils.translation import gettext as _

from portal.launcher.models import Installation

FOLDER = "installation"
NOTE = b"Countersign knows its file store by the name of this file.\n"


@dataclass(frozen=True, slots=True)
class Keys:
    """The marks of a process's keys. In each list, the first signs and the others only verify."""

    secret: list[str]
    audit: list[str]

    @classmethod
    def here(cls) -> Self:
        secret = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
        return cls([*map(_mark, secret)], [*map(_mark, settings.AUDIT_KEYS)])

    def can_read(self, other: "Keys") -> bool:
        return other.secret[0] in self.secret and other.audit[0] in self.audit

    def fault(self) -> str:
        known = Installation.objects.first()
        if known and known.secret_key not in self.secret:
            return _(
                "The secret key is not this installation's. Give every machine the same "
                "COUNTERSIGN_SECRET_KEY, and the one before it in COUNTERSIGN_OLD_SECRET_KEYS."
            )
        if known and not {*known.audit_keys} <= {*self.audit}:
            return _(
                "A key that has signed the audit trail is missing. Give every machine all of "
                "them in COUNTERSIGN_AUDIT_KEYS."
            )
        return ""


def store_fault(*, has_database: bool = True) -> str:
    """An empty folder, or another bucket, would answer for every file that there is none."""
    try:
        _folders, names = default_storage.listdir(FOLDER)
    except OSError as error:
        return str(error)
    if has_database and (known := Installation.objects.first()) and str(known.id) not in names:
        message = _(
            "The file store is not this installation's: it lacks %s. Give every machine the same "
            "COUNTERSIGN_FILES, and copy all files to a new store before using it."
        )
        return message % f"{FOLDER}/{known.id}"
    return ""


def refuse(fault: str) -> None:
    if fault:
        lost = _("If the right one is lost for good, “countersign join --anew” accepts this one.")
        raise CommandError(f"{fault} {lost}")


def note(*, anew: bool = False) -> None:
    """Make this machine's keys and store the installation's. `anew` forgets keys that are lost."""
    keys = Keys.here()
    known = Installation.objects.first() or Installation(audit_keys=[])
    if not default_storage.exists(name := f"{FOLDER}/{known.id}"):
        default_storage.save(name, ContentFile(NOTE))
    kept = [each for each in known.audit_keys if each in keys.audit or not anew]
    known.secret_key, known.audit_keys = keys.secret[0], sorted({*kept, keys.audit[0]})
    known.save()


def _mark(key: str) -> str:
    return hmac.digest(key.encode(), b"mark", "sha256")[:16].hex()
