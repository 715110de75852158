"""Codes from an authenticator app (RFC 6238), and recovery codes for when the phone is lost.

A seed is sealed with a key derived from SECRET_KEY, which the database never sees.
"""

import hmac
import re
import secrets
from base64 import b32encode, urlsafe_b64encode
from contextlib import suppress
from hashlib import sha256
from time import time

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from portal.signin import lockout
from portal.signin.lockout import Failure
from portal.signin.models import SecondFactor
from portal.signin.names import folded

STEP_SECONDS = 30
RECOVERY_CODES = 10
RECOVERY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None that is mistaken for another.


def is_on(person: User) -> bool:
    return SecondFactor.objects.filter(person=person).exists()


def is_required(person: User) -> bool:
    return any(role in settings.SECOND_FACTOR_ROLES for role in person.roles)


def new_seed() -> bytes:
    """Sealed, so that it can wait in the session until its first code has been typed."""
    return _sealer().encrypt(secrets.token_bytes(20))


def for_the_app(sealed_seed: bytes, person: User) -> tuple[str, str]:
    """What the QR code holds, and the key to type where it cannot be scanned."""
    seed = _sealer().decrypt(sealed_seed)
    address = _generator(seed).get_provisioning_uri(person.username, "Countersign")
    return address, _grouped(b32encode(seed).decode(), " ")


@write
def enrol(sealed_seed: bytes, code: str, *, by: User) -> list[str]:
    """Turn it on, once a code shows that the app has the seed. Returns the recovery codes."""
    if (step := _step_of(_bare(code), sealed_seed)) is None:
        message = _("That code is wrong. Check the phone's clock, and type the newest code.")
        raise Refusal(message, code="second_factor")
    first = {"sealed_seed": sealed_seed, "last_step": step}
    factor, is_new = SecondFactor.objects.get_or_create(person=by, defaults=first)
    if not is_new:
        raise Refusal(_("Two-step verification is already on."), code="second_factor")
    audit.record(Act.CREDENTIALS_CHANGED, by, by=by, change="second_factor_on")
    return _renew(factor)


@write
def renew_recovery_codes(*, by: User) -> list[str]:
    if (factor := _held(by)) is None:
        raise Absent
    audit.record(Act.CREDENTIALS_CHANGED, by, by=by, change="recovery_codes")
    return _renew(factor)


@write
def turn_off(*, by: User) -> None:
    """Where a role requires it, the person's next page is then that of setting it up."""
    if SecondFactor.objects.filter(person=by).delete()[0]:
        audit.record(Act.CREDENTIALS_CHANGED, by, by=by, change="second_factor_off")


def prove(person: User, code: str) -> str:
    """Use the code up. Returns its kind."""
    return lockout.attempt(person.username, lambda: _use(_held(person), _bare(code)))


def _use(factor: SecondFactor | None, code: str) -> str:
    if factor and (step := _step_of(code, factor.sealed_seed)) and step > factor.last_step:
        factor.last_step, factor.sealed_seed = step, _sealer().rotate(bytes(factor.sealed_seed))
        factor.save()
        return "app"
    if factor and _digest(code) in factor.recovery_digests:
        factor.recovery_digests.remove(_digest(code))
        factor.save()
        return "recovery_code"
    raise Failure(_("That code is wrong, or has been used already."), code="second_factor")


def _step_of(code: str, sealed_seed: bytes | memoryview) -> int | None:
    """The phone's clock may be one step out. A seed that no key opens accepts nothing."""
    now = int(time()) // STEP_SECONDS
    with suppress(InvalidToken):
        generator = _generator(_sealer().decrypt(bytes(sealed_seed)))
        for step in (now + 1, now, now - 1):
            if hmac.compare_digest(generator.generate(step * STEP_SECONDS), code.encode()):
                return step
    return None


def _renew(factor: SecondFactor) -> list[str]:
    """At 79 bits each, a plain digest keeps them."""
    codes = [
        "".join(secrets.choice(RECOVERY_LETTERS) for _ in range(16)) for _ in range(RECOVERY_CODES)
    ]
    factor.recovery_digests = [_digest(code) for code in codes]
    factor.save()
    return [_grouped(code, "-") for code in codes]


def _held(person: User) -> SecondFactor | None:
    return SecondFactor.objects.select_for_update().filter(person=person).first()


def _generator(seed: bytes) -> TOTP:
    return TOTP(seed, 6, SHA1(), STEP_SECONDS)  # The only kind that every app supports.


def _sealer() -> MultiFernet:
    keys = (
        salted_hmac("second factor", "seeds", secret, algorithm="sha256").digest()
        for secret in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    )
    return MultiFernet([Fernet(urlsafe_b64encode(key)) for key in keys])


def _bare(code: str) -> str:
    return re.sub(r"[\W_]", "", folded(code))


def _grouped(text: str, separator: str) -> str:
    return separator.join(re.findall("....", text))


def _digest(code: str) -> str:
    return sha256(code.encode()).hexdigest()
