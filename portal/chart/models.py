from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.expressions import RawSQL
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from governance.accounts.models import Organisation, User
from governance.audit.models import append_only
from governance.subjects.models import Patient

# The same for observations that differ only in their values, times and stays. See `narrowing.py`.
LABEL = (
    "hashtextextended(name || '|' || category || status || (text = '')::text"
    " || (encounter = '')::text || (data ? 'note')::text || coalesce(data ->> 'site', '')"
    " || coalesce(data ->> 'codes', '') || coalesce(data #>> '{quantity,1}', '|')"
    " || jsonb_path_query_array(data, '$.parts[*][0 to 1]')::text"
    " || jsonb_path_query_array(data, '$.parts[*][2][0].type()')::text"
    " || jsonb_path_query_array(data, '$.parts[*][2][1]')::text, 0)"
)


class FactVersions(models.QuerySet["FactVersion"]):
    def heads(self) -> "FactVersions":
        """The last version of each fact, withdrawals included."""
        later = FactVersion.objects.filter(
            fact_id=OuterRef("fact_id"),
            version__gt=OuterRef("version"),
            # Implied, but it lets PostgreSQL use the small `revisions` index. As a parameter, it
            # would have a prepared statement planned anew each time.
            version__gte=RawSQL("2", []),
        )
        return self.filter(~Exists(later))

    def current(self) -> "FactVersions":
        return self.heads().filter(is_withdrawn=False)


class FactVersion(models.Model):
    """One version of one fact. `portal.chart.writing` adds them, and nothing changes them."""

    fact_id = models.UUIDField()
    version = models.PositiveIntegerField()
    patient = models.ForeignKey(Patient, models.PROTECT, related_name="+", db_index=False)
    is_withdrawn = models.BooleanField()

    kind = models.CharField(max_length=12)
    category = models.CharField(max_length=20)
    status = models.CharField(max_length=12)
    name = models.TextField()
    text = models.TextField()
    at = models.DateTimeField(null=True)
    until = models.DateTimeField(null=True)
    data = models.JSONField()  # The rest of the fact: see `rows.py`.
    language = models.CharField(max_length=2)
    digest = models.CharField(max_length=32)  # Of what it says, not of how it was sent.

    issuer = models.TextField()
    identifier = models.TextField()
    aliases = ArrayField(models.TextField())
    revision = models.BigIntegerField(null=True)  # The issuer's own count, and its own time.
    changed_at = models.DateTimeField(null=True)
    origin = models.TextField()  # The file, and the place in it.

    encounter = models.TextField()  # These two hold the issuer's identifiers: see `Entry`.
    closes = ArrayField(models.TextField())
    found_in = models.UUIDField(null=True)  # The note or the report that this fact follows.
    is_confirmed = models.BooleanField()

    recorded_at = models.DateTimeField()
    recorded_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", db_index=False
    )

    objects = FactVersions.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["fact_id", "version"], name="one_version")]
        indexes = [
            models.Index(fields=["patient", "kind", "id"], name="facts_of_patient"),
            models.Index(
                F("patient"),
                RawSQL(LABEL, []),
                F("at"),
                condition=Q(kind="observation"),
                name="observations_by_label",
            ),
            models.Index(fields=["identifier"], name="facts_by_identifier"),
            models.Index(
                fields=["fact_id", "version"], condition=Q(version__gte=2), name="revisions"
            ),
            models.Index(
                fields=["found_in"], condition=Q(found_in__isnull=False), name="dependants"
            ),
            models.Index(fields=["patient"], condition=~Q(closes=[]), name="closing_facts"),
            GinIndex(
                fields=["aliases"],
                condition=Q(kind__in=["patient", "encounter"]),
                fastupdate=False,
                name="subjects_by_alias",
            ),
        ]
        triggers = [append_only()]

    def __str__(self) -> str:
        return f"{self.kind} {self.fact_id} v{self.version}"


class Restatement(models.Model):
    """The newest stamp under which a fact came again unchanged, which made no version."""

    fact_id = models.UUIDField(primary_key=True)
    version = models.PositiveIntegerField()
    revision = models.BigIntegerField(null=True)
    changed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.fact_id)


class Twin(models.Model):
    """What one system last said of a fact that several have sent. See `writing/twins.py`."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    fact_id = models.UUIDField(db_index=True)
    issuer = models.TextField()
    identifier = models.TextField()
    digest = models.CharField(max_length=32)
    gist = models.CharField(max_length=32)  # The same for the same value in other words.
    encounter = models.TextField()
    revision = models.BigIntegerField(null=True)
    changed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["identifier", "issuer", "fact_id"], name="one_twin")
        ]

    def __str__(self) -> str:
        return self.identifier


class Definition(models.Model):
    """A Medication, person or place from an earlier import, for exports that send only changes."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    # What a person uploads serves their own uploads alone, so it cannot reach others' patients.
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    system = models.TextField()  # Who issued the record numbers of the patients sent with it.
    issuer = models.TextField()
    identifier = models.TextField()
    body = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["identifier", "organisation", "owner", "system", "issuer"],
                nulls_distinct=False,
                name="one_definition",
            )
        ]

    def __str__(self) -> str:
        return self.identifier


class ColumnMapping(models.Model):
    """How a person says that tables with these headers are read. See `tables/mappings.py`."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="column_mappings")
    name = models.CharField(_("name"), max_length=100)
    headers = models.JSONField()
    fingerprint = models.CharField(max_length=64)
    layout = models.JSONField()  # `Layout.as_json()`.
    owner = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="column_mappings", verbose_name=_("made by")
    )
    is_shared = models.BooleanField(_("serves everyone's imports"), default=False)
    is_retired = models.BooleanField(_("no longer used"), default=False)
    changed_at = models.DateTimeField(_("last changed"), auto_now=True)
    history = HistoricalRecords()

    class Meta:
        default_permissions = ()
        ordering = ["is_retired", "name"]
        verbose_name = _("column mapping")
        verbose_name_plural = _("column mappings")
        constraints = [
            models.UniqueConstraint(
                "organisation",
                Lower("name"),
                condition=Q(is_retired=False),
                name="one_mapping_name",
            ),
            models.UniqueConstraint(
                fields=["organisation", "fingerprint"],
                condition=Q(is_shared=True, is_retired=False),
                name="one_shared_mapping",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """Files that a person sent, and what became of them. The files go when the work ends."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        WORKING = "working", _("Importing")
        HELD = "held", _("Waiting for you")  # To map or look over its tables.
        DONE = "done", _("Finished")
        FAILED = "failed", _("Failed")

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="uploads")
    patient = models.ForeignKey(Patient, models.PROTECT, null=True, related_name="+")  # For notes.
    names = models.JSONField(default=list)
    language = models.CharField(max_length=10)  # Of the report.
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0)  # From 0 to 1.
    report = models.JSONField(null=True)  # `ImportReport.as_json()`.
    previews_first = models.BooleanField(default=False)
    samples = models.JSONField(default=list)  # The first rows of its tables, while it is held.
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    alive_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_finished(self) -> bool:
        return self.state not in (self.State.QUEUED, self.State.WORKING)
