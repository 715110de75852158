"""Finding a patient by what someone typed."""

from unicodedata import normalize

from django.db.models import Q, QuerySet, Value

from governance.subjects.models import CHARACTERS, Characters, Folded, Patient


def matching(patients: QuerySet[Patient], typed: str) -> QuerySet[Patient]:
    """Those whose name or record number holds every word, in any order, case or width."""
    if not (words := normalize("NFKC", typed).replace(",", " ").split()):
        return patients
    plain = Folded("name", Value(","), "record_number")
    return patients.alias(characters=CHARACTERS, plain=plain).filter(
        *(Q(plain__contains=Folded(Value(word))) for word in words),
        characters__contains=Characters(Folded(Value("".join(words)))),
    )
