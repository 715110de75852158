"""Rows of diagnoses and allergies, and the front page, which has a column for each diagnosis."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from knowledge.facts import Fact, Kind, Status
from knowledge.text.allergies import allergy_statements
from knowledge.text.folding import fold
from portal.chart.fhir.services import is_operation
from portal.chart.tables.headers import stem_of
from portal.chart.tables.layouts import Role
from portal.chart.tables.rows import BLANKS, NULLS, Row
from portal.chart.tables.states import status_of
from portal.chart.tables.values import is_yes

_PRINCIPAL = re.compile(r"主|principal|primary|main")
_OTHER = re.compile(r"其[他它]|次|secondary|other")
_USES = {
    "admission": re.compile(r"入院|初步|admi"),
    "discharge": re.compile(r"出院|discharge"),
    "encounter": re.compile(r"门|急诊|病理|encounter"),
    "problem": re.compile(r"既往|problem|history"),
}
_IN_DOUBT = re.compile(r"[?？]\s*$|待排|疑似|可疑")


def diagnoses(row: Row) -> Iterator[Fact]:
    if row.has(Role.DIAGNOSIS) or row.has(Role.DIAGNOSIS_CODE):
        yield from _front_page(row)
        return
    kind, until = fold(row[Role.CATEGORY]), row.moment(Role.UNTIL)
    # Synthea's list says when each condition ends, so one with no end goes on.
    usual = Status.RESOLVED if until else Status.ACTIVE if row.has(Role.UNTIL) else Status.UNKNOWN
    fact = row.fact(
        Kind.CONDITION,
        category=_use(kind) or "encounter",
        status=status_of(row) or usual,
        at=row.when(),
        until=until,
        rank=1 if _PRINCIPAL.search(kind) else _rank(row, is_other=bool(_OTHER.search(kind))),
    )
    yield _doubted(fact)


def allergies(row: Row) -> Iterator[Fact]:
    """Systems also write "无" or "NKDA" where the allergen goes. A blank or a dash says nothing."""
    name, until = row[Role.NAME] or row[Role.CODE], row.moment(Role.UNTIL)
    if not name.strip("-—－/") or name in ("N/A", "NA"):
        return
    stated = {each.category for each in allergy_statements(f"Allergies: {name[:100]}")}
    yield row.fact(
        Kind.ALLERGY,
        category=stated.pop() if len(stated) == 1 else "allergen",
        status=status_of(row) or (Status.RESOLVED if until else Status.ACTIVE),
        text="; ".join(row.texts(Role.TEXT)),
        at=row.when(),
        until=until,
    )


def _use(words: str) -> str:
    return next((use for use, pattern in _USES.items() if pattern.search(words)), "")


def _rank(row: Row, *, is_other: bool) -> int | None:
    for header, cell in row.filled(Role.RANK):
        word = fold(cell).removesuffix(".0")
        if re.search(r"是否|标志|primary", fold(header)) or not word.isdecimal():
            if is_yes(word) or _PRINCIPAL.match(word):
                return 1
            is_other = True
        elif len(word) < 4 and int(word) > is_other:  # The first of the others is not the first.
            return int(word)
    return None


def _doubted(fact: Fact) -> Fact:
    is_doubted = fact.status in (Status.UNKNOWN, Status.ACTIVE) and _IN_DOUBT.search(fact.name)
    return replace(fact, status=Status.SUSPECTED) if is_doubted else fact


def _front_page(row: Row) -> Iterator[Fact]:
    """Its principal and other diagnoses are those at discharge, unless a header says otherwise."""
    ranks: Counter[str] = Counter()
    listed = list(_groups(row, Role.DIAGNOSIS, Role.DIAGNOSIS_CODE))
    for header, name, code in sorted(listed, key=lambda each: not _PRINCIPAL.search(each[0])):
        is_ranked = _PRINCIPAL.search(header) or _OTHER.search(header)
        use = _use(header) or ("discharge" if is_ranked else "encounter")
        ranks[use] = max(ranks[use] + 1, 2 if _OTHER.search(header) else 1)
        if name or code:
            rank = ranks[use] if is_ranked or use != "encounter" or header[-1].isdigit() else None
            codes = row.codes(Kind.CONDITION, code)
            yield _doubted(
                row.fact(Kind.CONDITION, name=name or code, codes=codes, category=use, rank=rank)
            )
    for _header, name, code, day in _groups(
        row, Role.OPERATION, Role.OPERATION_CODE, Role.OPERATION_AT
    ):
        if name:
            yield row.fact(
                Kind.PROCEDURE,
                name=name,
                codes=row.codes(Kind.PROCEDURE, code),
                category="surgery" if is_operation(name) else "other",
                status=Status.DONE,
                at=row.read_moment(day) if day else None,
            )


def _groups(row: Row, named: Role, *details: Role) -> Iterator[list[str]]:
    """A header, its cell and its details: those with its words, or else the next to its right."""
    places, labels = row.reader.places, row.reader.labels
    names = sorted(places.get(named, ()))
    stems = [stem_of(labels[at]) for at in names]
    for at, stem, end in zip(names, stems, [*names[1:], len(row.cells)], strict=False):
        found: list[int | None] = [at]
        for role in details:
            others = [(each, stem_of(labels[each])) for each in sorted(places.get(role, ()))]
            alike = [each for each, own in others if own == stem and stems.count(stem) == 1]
            beside = [e for e, own in others if at < e < end and (own == stem or own not in stems)]
            found.append(next(iter(alike + beside), None))
        cells = ["" if each is None else row.cells[each] for each in found]
        yield [stem, *("" if cell in BLANKS or cell in NULLS else cell for cell in cells)]
