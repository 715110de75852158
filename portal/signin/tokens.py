"""API tokens. One is shown once, when it is made; only its digest is kept."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from governance import statements
from governance.accounts.models import Organisation, User
from governance.accounts.signals import credentials_in_doubt
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from portal.signin.models import Scope, Token

PREFIX = "cs_"  # So that a scanner can tell one in a repository or a log.
USUAL_DAYS, MOST_DAYS = 90, 730
MOST_LIVE = 100

FIND = f"""
    SELECT {statements.columns(Token, User)}
    FROM signin_token JOIN accounts_user ON accounts_user.id = owner_id
    WHERE digest = %(digest)s"""


@write
def issue(
    owner: User,
    *,
    name: str,
    scopes: Collection[str] = (Scope.ALL,),
    days: int = USUAL_DAYS,
    by: User | Organisation,
) -> str:
    """By its owner, or by the organisation from the server's command line."""
    if not 1 <= days <= MOST_DAYS:
        raise Refusal(_("A token is valid for 1 to %s days.") % MOST_DAYS, code="token_days")
    if by == owner and live(owner).count() >= MOST_LIVE:
        message = _("You have %s tokens already. Revoke one first.") % MOST_LIVE
        raise Refusal(message, code="too_many_tokens")
    secret = PREFIX + secrets.token_hex(32)
    expires = timezone.now() + timedelta(days=days)
    token = owner.tokens.create(
        name=name, digest=digest_of(secret), scopes=sorted(map(str, scopes)), expires_at=expires
    )
    about = {"token": token.id, "scopes": token.scopes, "expires": expires.isoformat()}
    audit.record(Act.TOKEN_ISSUED, owner, by=by, person=owner.username, **about)
    return secret


@write
def revoke(token_id: int, *, by: User) -> None:
    if not _revoke(live(by).filter(id=token_id), by):
        raise Absent


@receiver(credentials_in_doubt)
def revoke_all(person: User, *, by: User | Organisation, **_signal: Any) -> None:
    """In the transaction of a caller who has checked the right."""
    _revoke(live(person), by)


def live(owner: User) -> QuerySet[Token]:
    return owner.tokens.filter(revoked_at=None, expires_at__gt=timezone.now())


def find(secret: str) -> Token | None:
    """With its owner, in one prepared statement, since every call of the API begins with it."""
    for row in statements.execute(FIND, {"digest": digest_of(secret)}):
        values = iter(row)
        token = statements.loaded(Token, values)
        token.owner = statements.loaded(User, values)
        return token
    return None


def digest_of(secret: str) -> UUID:
    return UUID(bytes=sha256(secret.encode()).digest()[:16])


def _revoke(tokens: QuerySet[Token], by: User | Organisation) -> bool:
    found = list(tokens.select_for_update())
    for token in found:
        token.revoked_at = timezone.now()
        token.save(update_fields=["revoked_at"])
        owner = token.owner
        audit.record(Act.TOKEN_REVOKED, owner, by=by, person=owner.username, token=token.id)
    return bool(found)
