"""Whom a message seems to be about, when its link could not read it."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from django.db.models import Q, QuerySet

from governance.accounts.models import Organisation
from governance.subjects.models import Folded, Patient
from knowledge.facts import Kind
from knowledge.text.folding import is_han
from portal.chart.models import FactVersion

HAN = "\u3400-\u9fff"
SURE = 4  # Characters of a number. A shorter one may match by chance.
_NUMBERS = [
    re.compile(r"[0-9A-Za-z]+"),
    re.compile(r"[0-9A-Za-z]+(?:[-._][0-9A-Za-z]+)+"),
    re.compile(r'[^\s|^~&",]+'),  # A whole field, such as 住2026/01.
]
_REFERENCE = re.compile(r"[A-Z][A-Za-z]{3,30}/[-.0-9A-Za-z]{1,64}")
_TYPE = re.compile(r'"resourceType"\s*:\s*"(\w{1,30})"')
_ID = re.compile(r'"id"\s*:\s*"([-.0-9A-Za-z]{1,64})"')
_KEY = re.compile(r'"\w+"\s*:')
_WORD = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+(?:['’-][^\W\d_]+)*")
_ENCODED = re.compile(r"[0-9A-Za-z+/=]{200,}")  # An attachment.
MOST_WORDS = 4  # Of a name. A Chinese character is a word.


def patients_in(text: str, hospital: Organisation) -> list[Patient]:
    """By a number or a FHIR id of theirs or of their stay, and else by name or a short number.

    A number may be mistyped, so it rules a restricted namesake out only if its own patient's name
    is there too. For a merged record, the survivor.
    """
    text = _ENCODED.sub(" ", normalize("NFKC", text))
    words = {word for form in _NUMBERS for word in form.findall(text) if len(word) <= 100}
    numbers = {word for word in words if any(map(str.isdecimal, word))}
    sure, names = {each for each in words if len(each) >= SURE}, set(_names_in(text))
    patients = hospital.patients.select_related("merged_into").annotate(
        number=Folded("record_number"), plain=Folded("name")
    )
    holders = list(_holders(sure & numbers, text).values_list("patient", flat=True))
    found = list(patients.filter(Q(number__in=set(map(str.upper, sure))) | Q(id__in=holders)))
    if not any(each.plain in names for each in found):
        alike = Q(plain__in=names) | Q(record_number__in=() if found else numbers)
        is_restricted = Q(is_restricted=True) | Q(merged_into__is_restricted=True)
        found += patients.filter(is_restricted if found else Q()).filter(alike)
    return list(dict.fromkeys(patient.merged_into or patient for patient in found))


def _holders(numbers: set[str], text: str) -> QuerySet[FactVersion]:
    types = set(_TYPE.findall(text))
    ids = {*_REFERENCE.findall(text), *(f"{t}/{id_}" for id_ in _ID.findall(text) for t in types)}
    aliases = [f"{type_}?identifier={n}" for type_ in ("Patient", "Encounter") for n in numbers]
    called = Q(kind__in=[Kind.PATIENT, Kind.ENCOUNTER], aliases__overlap=[*ids, *aliases])
    return FactVersion.objects.filter(called | Q(identifier__in=ids))


def _names_in(text: str) -> Iterator[str]:
    """Each field, and each few words in a row, also with the family name put last."""
    text = _KEY.sub(" ", text).upper()
    fields = re.split(r'[|^~&"\r\n]', text.replace(" ", ""))
    yield from (field for field in fields if 1 < len(field) <= 100)
    words = _WORD.findall(text)
    for start, first in enumerate(words):
        for end in range(start + 2, start + MOST_WORDS + 1):
            rest = "".join(words[start + 1 : end])
            yield from [first + rest] if is_han(first[0]) else [first + rest, rest + first]
