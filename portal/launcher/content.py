"""What a real hospital's database holds before its first use, and gets with each new version."""

from django.core.management import CommandError
from django.core.management.base import OutputWrapper
from django.utils.translation import gettext as _

from governance.accounts.models import Organisation
from knowledge.formulary import starter as drug_rules
from knowledge.library import starter
from knowledge.relations import starter as starter_links
from portal.launcher.actions import found_organisation
from portal.patterns import criteria as patterns
from portal.plans import shipped as plans
from portal.records import rules as record_rules
from portal.releases.cases import sync


def refuse_demo() -> None:
    if Organisation.objects.filter(is_demo=True).exists():
        raise CommandError(
            _(
                "This database holds the demo hospital, and real charts do not belong beside "
                "it. Set COUNTERSIGN_HOME to another folder, or DATABASE_URL to another "
                "database."
            )
        )


def found(name: str, out: OutputWrapper) -> None:
    passwords = found_organisation(name)
    out.write(_("The first accounts. Their passwords are shown only this once:"))
    show_accounts(passwords, out)  # At once, in case what follows fails.


def show_accounts(passwords: dict[str, str], out: OutputWrapper) -> None:
    for username, password in passwords.items():
        out.write(f"  {username:<12}{password}")
    out.flush()


def offer_shipped() -> None:
    """Put in review whatever is new or changed."""
    for organisation in Organisation.objects.all():
        sync(organisation)
        record_rules.sync(organisation)
        drug_rules.sync(organisation)
        patterns.sync(organisation)
        plans.sync(organisation)
        starter.load(organisation)
        starter_links.load(organisation)
