"""Which hospital a command works on."""

from argparse import ArgumentParser

from django.core.management import CommandError
from django.utils.translation import gettext as _

from governance.accounts.models import Organisation


def add_organisation(parser: ArgumentParser) -> None:
    usual = _("By default the installation's first.")
    parser.add_argument("--organisation", metavar="SLUG", help=usual)


def organisation_named(slug: str | None) -> Organisation:
    if slug is None:
        if first := Organisation.objects.first():
            return first
        raise CommandError(_("There is no organisation yet. Run “countersign serve” first."))
    if found := Organisation.objects.filter(slug=slug).first():
        return found
    raise CommandError(_("There is no organisation “%(name)s”.") % {"name": slug})
