import json
from hashlib import sha256
from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import Organisation, User
from governance.audit.models import append_only
from governance.subjects.models import Patient
from portal.documents.models import Version


class Use(models.Model):
    """A signed version used one edition of something. Written with its signature."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=32)  # In `recall.kinds`.
    name = models.CharField(max_length=100)
    edition = models.CharField(max_length=64)
    version = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    # Those that rest on it. With neither of these, a draft used it and nothing shows of that.
    lines = ArrayField(models.BigIntegerField())
    findings = ArrayField(models.TextField())

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "kind", "name", "edition", "version"], name="what_used_this"
            )
        ]
        triggers = [append_only()]

    def __str__(self) -> str:
        return f"{self.kind} {self.name} {self.edition}"


class Case(models.Model):
    """A complaint about one patient's care. It is sealed once: a later snapshot is a new case."""

    MOST_ATTEMPTS = 3  # By then, it may be what kills its workers.

    id = models.UUIDField(primary_key=True, default=uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    patient = models.ForeignKey(Patient, models.PROTECT, related_name="+")
    reference = models.CharField(_("Case number"), max_length=60)
    matter = models.TextField(_("What the complaint is about"), max_length=2000)
    opened_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    opened_at = models.DateTimeField(auto_now_add=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # When the sweeper steps in. None, once it is sealed or given up.
    due_at = models.DateTimeField(null=True, db_default=Now(), db_index=True)

    class Meta:
        default_permissions = ()
        ordering = ["-opened_at"]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_sealed(self) -> bool:
        return hasattr(self, "seal")

    @property
    def has_failed(self) -> bool:
        return self.due_at is None and not self.is_sealed


class Seal(models.Model):
    """Its audit event holds the digest of its inventory, and so vouches for every item."""

    case = models.OneToOneField(Case, models.PROTECT, related_name="seal")
    inventory = models.TextField()  # As `sha256sum` writes one.
    sealed_at = models.DateTimeField()  # The moment that the snapshot shows.

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.case_id)

    @property
    def digest(self) -> str:
        return sha256(self.inventory.encode()).hexdigest()

    @property
    def particulars(self) -> str:
        """A digest of what the case's page says of it, which is text that no event may hold."""
        case = self.case
        said = (case.id, case.reference, case.matter, case.opened_by_id, self.sealed_at.timestamp())
        return sha256(json.dumps(said, default=str).encode()).hexdigest()[:32]


class Item(models.Model):
    """One sealed file."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="items", db_index=False)
    path = models.CharField(max_length=200)
    content = models.BinaryField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["case", "path"], name="item_sealed_once")]
        triggers = [append_only()]

    def __str__(self) -> str:
        return self.path
