"""Finding a patient by what someone typed."""

from unicodedata import normalize

from django.db.models import Q, QuerySet, Value

from governance.subjects.models import Characters, Folded, Patient


def matching(patients: QuerySet[Patient], typed: str) -> QuerySet[Patient]:
    """Those whose name or record number holds every word, in any order, case or width."""
    words = normalize("NFKC", typed).replace(",", " ").split()
    found = patients.filter(*(Q(searched__contains=Folded(Value(word))) for word in words))
    if all(word.isascii() for word in words):  # Nearly everyone has the commoner of these.
        return found
    wanted = Characters(Folded(Value("".join(words))))
    return found.alias(characters=Characters("searched")).filter(characters__contains=wanted)
