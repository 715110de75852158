"""Nothing here lets a reader of the database sign in, so none of it has a history table."""

from hashlib import sha256

from django.contrib.postgres.fields import ArrayField
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import User


class Scope(models.TextChoices):
    CHECK = "check", _("Check claims")
    LIBRARY = "library", _("Search and read the library")
    READ = "read", _("Read patients, drafts and documents")
    DRAFT = "draft", _("Ask for drafts, and read them")
    WRITE = "write", _("Adopt drafts, save documents and work on the worklist")
    SIGN = "sign", _("Sign documents and acknowledge results")
    AUDIT = "audit", _("Export the audit trail")
    METRICS = "metrics", _("Read the metrics")
    ALL = "all", _("All that I may do")


class Token(models.Model):
    owner = models.ForeignKey(User, models.PROTECT, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.UUIDField(unique=True)  # The first 128 bits of its SHA-256.
    scopes = ArrayField(models.CharField(max_length=20, choices=Scope))
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_live(self) -> bool:
        return self.revoked_at is None and self.expires_at > timezone.now()

    @property
    def scope_labels(self) -> list[str]:
        return [str(scope.label) for scope in Scope if scope in self.scopes]


class Digest(str):
    """What a `DigestField` holds, as opposed to what it is given."""


class DigestField(models.CharField[str, str]):
    """Stores and looks up the SHA-256 of a value."""

    def get_prep_value(self, value: object) -> str | None:
        if value is None or isinstance(value, Digest):
            return value
        return Digest(sha256(str(value).encode()).hexdigest())

    def from_db_value(self, value: str, *_: object) -> Digest:
        return Digest(value)


class Session(AbstractBaseSession):
    session_key = DigestField(primary_key=True, max_length=64)
    person = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = ()


class Tally(models.Model):
    """Failures under one user name, whether or not an account has it."""

    key = models.CharField(primary_key=True, max_length=64)  # People type passwords here too.
    failures = models.PositiveIntegerField(default=0)
    failed_at = models.DateTimeField(db_index=True)
    locked_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class SecondFactor(models.Model):
    person = models.OneToOneField(User, models.PROTECT, related_name="second_factor")
    sealed_seed = models.BinaryField()
    last_step = models.BigIntegerField()  # Of the last code accepted, which no code may repeat.
    recovery_digests = ArrayField(models.CharField(max_length=64), default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.person_id)


class Way(models.TextChoices):
    PASSWORD = "password", _("Password")
    LDAP = "ldap", _("Hospital directory")
    OIDC = "oidc", _("Single sign-on")


class Identity(models.Model):
    """Who a person is to the directory or the identity provider."""

    person = models.ForeignKey(User, models.PROTECT, related_name="identities")
    way = models.CharField(max_length=10, choices=Way)
    subject = models.TextField(blank=True)  # Empty until the person first signs in this way.

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint("person", "way", name="one_identity_each_way"),
            models.UniqueConstraint(
                "way", "subject", condition=~models.Q(subject=""), name="one_person_each_identity"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.way} {self.subject}"


class Account(User):
    """A person, on the admin's page of locks, second factors and tokens."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
