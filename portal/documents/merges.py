"""When two records become one, no document may stay behind."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from governance.subjects.models import Patient
from portal.chart.entries import Unreadable
from portal.chart.signals import merging


@receiver(merging)
def _tell_apart(old: Patient, new: Patient, **_more: Any) -> None:
    """Only those of no encounter can clash. The run that began one then tells it from the other."""
    loose = {"encounter": None, "begun_with": None}
    for document in old.documents.filter(**loose):
        if new.documents.filter(kind=document.kind, category=document.category, **loose).exists():
            saved, typed = document.versions, document.working_copies
            if not (first := saved.exclude(run=None).last() or typed.exclude(run=None).last()):
                raise Unreadable(_("Each record has a document of the same kind and no encounter."))
            old.documents.filter(id=document.id).update(begun_with=first.run_id)
