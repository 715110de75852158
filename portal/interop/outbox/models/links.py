from collections.abc import Callable, Collection
from contextlib import AbstractContextManager

from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.accounts.models import User
from governance.gateway.addresses import leads_inside
from portal.interop.fhir.endpoints import Endpoint
from portal.interop.models import Line, Link
from portal.interop.outbox import signatures
from portal.interop.outbox.models.letters import Letter, State


class Refused(Exception):
    """This letter cannot go as things stand. The message has no patient text."""


Send = Callable[[Letter], str]  # It gives a remark on how the letter arrived, or nothing.


class Recipient(Link):
    class Meta(Link.Meta):
        abstract = True

    def sending(self) -> AbstractContextManager[Send]:
        """Sending raises `Refused`, or a `LinkFault` where it is worth trying again."""
        raise NotImplementedError

    @classmethod
    def backlogs(cls, lines: Collection[Line]) -> dict[Line, tuple[str, str]]:
        unsent = Letter.objects.unsent().filter(line__in=lines).values_list("line", "state")
        counts = {(line, state): n for line, state, n in unsent.annotate(n=models.Count("*"))}

        def told(line: Line, state: State, sentence: str) -> str:
            return sentence % count if (count := counts.get((line.id, state))) else ""

        return {
            line: (
                told(line, State.REFUSED, gettext("Outgoing messages refused: %d.")),
                told(line, State.WAITING, gettext("Waiting to be sent: %d.")),
            )
            for line in lines
        }

    def take_effect(self, by: User) -> None:
        """A new version may be the cure for what the last could not send."""
        super().take_effect(by)
        Letter.objects.unsent().filter(line=self.line).update(state=State.WAITING, due_at=Now())


class Destination(Endpoint, Recipient):
    """A FHIR server that documents go back to."""

    takes_signed = models.BooleanField(_("send documents once they are signed"), default=True)
    takes_unsigned = models.BooleanField(
        _("let doctors send documents to be signed there"), default=False
    )
    takes_decisions = models.BooleanField(_("send pharmacists' decisions"), default=False)
    issuer = models.CharField(
        _("system of record numbers"),
        max_length=200,
        blank=True,
        help_text=_("Used for a patient whose record number came with no system, as in a table."),
    )
    staff_issuer = models.CharField(
        _("system of staff numbers"),
        max_length=200,
        blank=True,
        help_text=_("Authors and signers are identified by their user names, in this system."),
    )
    usual_scope = (
        "system/Patient.read system/Encounter.read system/DocumentReference.read"
        " system/DocumentReference.write system/Provenance.read system/Provenance.write"
    )

    class Meta(Link.Meta):
        verbose_name = _("FHIR destination")
        verbose_name_plural = _("FHIR destinations")

    def blockers(self) -> list[str]:
        takes_any = self.takes_signed or self.takes_unsigned or self.takes_decisions
        others = Destination.in_force().filter(organisation=self.organisation_id)
        faults = {
            gettext("Choose something to send."): not takes_any,
            gettext("Another destination has this address. Make a new version of that one."): (
                others.filter(address=self.address).exclude(slug=self.slug).exists()
            ),
            gettext("A system is a URI with no spaces, such as urn:oid:2.16.156.10011.1.4."): any(
                system and (":" not in system or len(system.split()) > 1)
                for system in (self.issuer, self.staff_issuer)
            ),
        }
        return [*self.endpoint_blockers(), *(fault for fault, holds in faults.items() if holds)]

    def sending(self) -> AbstractContextManager[Send]:
        from portal.interop.outbox.fhir.filing import filing_with

        return filing_with(self)


class Webhook(Recipient):
    address = models.CharField(_("address"), max_length=200)
    key = models.CharField(_("signing secret"), max_length=40)  # See `governance.secrets`.
    old_key = models.CharField(
        _("previous signing secret"),
        max_length=40,
        blank=True,
        help_text=_("While the receiver changes secrets, each message is signed with both."),
    )
    takes_runs = models.BooleanField(_("announce finished runs"), default=True)
    takes_tasks = models.BooleanField(_("announce new reminders and tasks"), default=True)

    class Meta(Link.Meta):
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")

    @property
    def keys(self) -> list[str]:
        return [self.key, *filter(None, [self.old_key])]

    def keys_used(self) -> dict[str, list[str]]:
        return {key: [self.address] for key in self.keys}

    def blockers(self) -> list[str]:
        faults = {
            gettext("Choose something to send."): not (self.takes_runs or self.takes_tasks),
            gettext("A webhook's receiver must be inside the hospital."): (
                leads_inside(self.address) is False
            ),
            str(signatures.UNUSABLE): not all(map(signatures.secret_called, self.keys)),
        }
        return [fault for fault, holds in faults.items() if holds]

    def sending(self) -> AbstractContextManager[Send]:
        from portal.interop.outbox.webhooks import announcing_to

        return announcing_to(self)
