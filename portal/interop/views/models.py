import json
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.subjects.models import Patient
from portal.chart.tables.layouts import Layout, Role, Subject
from portal.interop.models import Line, PolledFeed
from portal.interop.views.parts import NEEDED, Holds, Part

if TYPE_CHECKING:
    from portal.interop.polling import Turn


class View(PolledFeed):
    """It keeps its own copy of the mapping, so that what was approved is what is used."""

    address = models.CharField(
        _("address"),
        max_length=300,
        help_text=_("Such as mysql://reader@10.0.0.8:3306/his, with no password."),
    )
    key = models.CharField(_("password"), max_length=40)  # Its name. See `governance.secrets`.
    relation = models.CharField(_("view"), max_length=200, help_text=_("Such as his.v_lis."))
    holds = models.CharField(_("it holds"), max_length=10, choices=Holds, default=Holds.CHARTS)
    changed = models.CharField(
        _("column with the time of the last change"),
        max_length=110,
        blank=True,
        help_text=_("With none, each poll reads the whole view and compares it with the last."),
    )
    row_key = ArrayField(
        models.CharField(max_length=110),
        verbose_name=_("columns that tell one row from another"),
        blank=True,
        default=list,
        help_text=_("With them, a row whose time, item or patient is corrected is still followed."),
    )
    overlap = models.PositiveIntegerField(
        _("minutes that each poll looks back"),
        default=10,
        validators=[MaxValueValidator(24 * 60)],
        help_text=_("For rows that are committed some time after they are stamped."),
    )
    since = models.DateField(_("leave out what last changed before"), null=True, blank=True)
    headers = ArrayField(models.TextField(), verbose_name=_("headers"), blank=True, default=list)
    mapping = models.JSONField(_("column mapping"), blank=True, null=True)  # `Layout.as_json()`.
    parts = models.JSONField(_("staff, teams and merges"), blank=True, default=dict)  # Headers.

    class Meta(PolledFeed.Meta):
        verbose_name = _("database view")
        verbose_name_plural = _("database views")

    @cached_property
    def layout(self) -> Layout:
        """The link's issuer is that of record numbers, and says nothing of any other series."""
        if self.holds != Holds.CHARTS or not self.mapping:
            return Layout(subject=Subject.NOTHING, columns=())
        layout = Layout.from_json(self.mapping)
        return replace(layout, issuer=self.issuer if layout.headers(Role.RECORD) else layout.issuer)

    @cached_property
    def selected(self) -> list[str]:
        mapped = (column.header for column in self.layout.columns)
        named = (*self.row_key, *mapped, *self.parts.values(), self.changed)
        return [header for header in dict.fromkeys(named) if header]

    @property
    def source(self) -> str:
        how = self.holds, self.changed, self.row_key, str(self.since), self.mapping, self.parts
        return json.dumps([self.address, self.relation, self.issuer, *how], sort_keys=True)

    def keys_used(self) -> dict[str, list[str]]:
        return {self.key: [self.address]}

    def blockers(self) -> list[str]:
        lacking = gettext("No column is known to hold this: %(role)s.")
        missing = (part for part in NEEDED.get(self.holds, ()) if part not in self.parts)
        faults = {
            gettext("Say what the rows are."): self.holds == Holds.CHARTS
            and self.layout.subject in (Subject.NOTHING, Subject.NAMES),
            gettext("To read only what has changed, choose the columns that tell rows apart."): (
                self.changed and not self.row_key
            ),
            gettext("A first day needs the column with the time of the last change."): (
                self.since and not self.changed
            ),
            gettext("A view of members is read whole. Choose no time of the last change."): (
                self.holds == Holds.TEAMS and self.changed
            ),
        }
        return [
            *(fault for fault, holds in faults.items() if holds),
            *self.layout.faults(),
            *(lacking % {"role": Part(part).label} for part in missing),
        ]

    def poll(self, turn: "Turn") -> None:
        from portal.interop.views.polling import poll

        poll(self, turn)

    def replay(self, body: str) -> None:
        from portal.interop.views.taking import replay

        replay(self, body)

    def gist_of(self, body: str) -> str:
        """All but its last member, the time of reading."""
        return body.rpartition('"read":')[0] or body


class Seen(models.Model):
    """A row as it was last read. Both columns are hashes."""

    pk = models.CompositePrimaryKey("line", "row")
    line = models.ForeignKey(Line, models.PROTECT, related_name="+", db_index=False)
    row = models.UUIDField()
    digest = models.UUIDField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.row)


class Claim(models.Model):
    """That a row is this fact. See `claims.py`."""

    line = models.ForeignKey(Line, models.PROTECT, related_name="+", db_index=False)
    row = models.UUIDField(db_index=True)
    patient = models.ForeignKey(Patient, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=12)
    first = models.TextField()  # The first of the identifiers that its key gives.
    identifier = models.TextField()
    stage = models.CharField(max_length=14)
    content = models.CharField(max_length=32)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["first"], name="claims_by_key")]

    def __str__(self) -> str:
        return self.identifier
