"""What is wrong with a code: its form, its place in the hospital's table, its sex, age or name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.coding.entries import Entry, front_page
from agents.teams.reading.discrepancies.identity import SEXES, sex_of
from agents.teams.reading.passages import Passage
from agents.teams.reading.problems import diseases_in
from agents.teams.reading.tables import are_akin
from knowledge.facts import Code, Fact, Kind, Severity, Text
from knowledge.terms.icd10 import Icd10
from knowledge.terms.table import Concept, concept_of, named_in
from knowledge.text.folding import fold

TABLE, LISTED = "code_table", "diagnosis_code"  # The categories of the hospital's facts.
# The categories whose titles name the organs of one sex, or pregnancy.
_ONLY_FOR = {
    "male": "B26.0 C60-C63 D07.4-D07.6 D17.6 D29 D40 E29 N40-N51 Q53-Q55 R86 S31.2-S31.3 Z12.5",
    "female": "A34 B37.3 C51-C58 D06 D07.0-D07.3 D25-D28 D39 E28 F53 M81.0 N70-N77 N80-N96"
    " O00-O99 Q50-Q52 R87 S31.4 S37.4-S37.6 Z32-Z37 Z39",
}
# Youngest and oldest, in years, with room to spare. The product's own choice.
_AGES = (
    ("O00-O99 Z32-Z37", 9, 64, Text("妊娠或分娩", "pregnancy or childbirth")),
    ("P00-P04 P08-P09 P20-P24 P55-P59 Z38", 0, 0, Text("新生儿", "the newborn")),
    ("N40 H25 G30 N95 M81.0 R54", 15, 200, Text("成人", "adults")),
)
_QUALIFIER = re.compile(
    r"[(（].*|^(?:[急慢]性|原发性|acute |chronic |essential )|病?\d级$|, unspecified"
)
_OVERRIDING = "O00-P96 T00-T98 Z00-Z99"  # Chapters that take a disease in, by its circumstances.


@dataclass(frozen=True, slots=True)
class Fault:
    kind: str
    entry: Entry
    why: Text
    witnesses: tuple[Fact | Passage, ...] = ()
    severity: Severity = Severity.WARNING


def code_faults(chart: Chart, entry: Entry) -> Iterator[Fault]:
    if entry.typed and not entry.code:
        why = Text("不是有效的ICD-10编码，请重新编码", "this is no ICD-10 code: code it again")
        yield Fault("code_invalid", entry, why)
    elif entry.code:
        faults = (*_of_sex(chart, entry, entry.code), *_of_age(chart, entry, entry.code))
        yield from faults or _of_name(chart, entry, entry.code)
        yield from _unlisted(chart, entry)


def table_of(chart: Chart) -> Fact | None:
    return next(iter(chart.of(Kind.RULE, TABLE)), None)


@once
def is_another_edition(chart: Chart) -> bool:
    """Where most of several codes are missing from the table, the table is not theirs."""
    codes = [entry.code for entry in front_page(chart) if entry.code]
    missing = [code for code in codes if not _row(chart, code)]
    return bool(table_of(chart)) and len(missing) > max(3, len(codes) / 2)


def _unlisted(chart: Chart, entry: Entry) -> Iterator[Fault]:
    table = table_of(chart)
    if table and entry.code and not _row(chart, entry.code) and not is_another_edition(chart):
        named = _named(chart, entry)
        zh, en = "", ""
        if named:
            zh, en = (
                f"，该名称在表中为{named.codes[0].code}",
                f", which has it as {named.codes[0].code}",
            )
        why = Text(f"本院编码表中没有此编码{zh}", f"the code is not in the hospital's table{en}")
        yield Fault("code_invalid", entry, why, (named or table,))


def _of_sex(chart: Chart, entry: Entry, code: Icd10) -> Iterator[Fault]:
    sex, witness = sex_of(chart)
    for only, ranges in _ONLY_FOR.items():
        if witness and only != sex and code.within(ranges):
            theirs, ours = SEXES[only], SEXES[sex]
            why = Text(
                f"此编码只用于{theirs.zh}性，而患者为{ours.zh}性，请核对编码和患者",
                f"the code is for {theirs.en} patients and this one is {ours.en}: check both",
            )
            yield Fault("code_sex", entry, why, (witness,))


def _of_age(chart: Chart, entry: Entry, code: Icd10) -> Iterator[Fault]:
    age = chart.age_at(chart.start)
    for ranges, youngest, oldest, whom in _AGES:
        if age is not None and chart.patient and code.within(ranges):
            why = Text(
                f"此编码用于{whom.zh}，而患者{age.years}岁，请核对编码和出生日期",
                f"the code is for {whom.en} and the patient is {age.years}: check both",
            )
            if not youngest <= age.years <= oldest:
                yield Fault("code_age", entry, why, (chart.patient,))


def _of_name(chart: Chart, entry: Entry, code: Icd10) -> Iterator[Fault]:
    """Only a name that is just one disease is judged: "X with Y" may be coded as neither."""
    row, named = _row(chart, code), _named(chart, entry)
    if row and fold(row.name) == fold(entry.name):
        return
    if named and row and (right := Icd10.read(named.codes[0].code)):
        if right.category != code.category and not are_akin(entry.diseases, diseases_in(row.name)):
            yield _mismatch(entry, Text(row.name, row.name), named.codes[0].code, row, named)
    elif (disease := _only_disease(entry.name)) and not code.within(_OVERRIDING):
        meant = concept_of("disease", "", [Code("icd-10", code.key)])
        is_akin = meant is not None and are_akin((disease,), (meant,))
        if meant and not is_akin and all(each[:3] != code.category for each in disease.codes):
            yield _mismatch(entry, meant.name, "/".join(disease.codes))


def _mismatch(entry: Entry, meaning: Text, right: str, *rows: Fact) -> Fault:
    why = Text(
        f"此编码指{meaning.zh}，与诊断名称不符，该名称通常编为{right}",
        f"the code stands for {meaning.en}, and this diagnosis is usually under {right}",
    )
    return Fault("code_name", entry, why, rows)


def _only_disease(name: str) -> Concept | None:
    bare = _QUALIFIER.sub("", fold(name)).strip()
    whole = (concept for concept, span in named_in(bare) if span == (0, len(bare)))
    return next((c for c in whole if c.kind == "disease" and c.codes), None)


def _row(chart: Chart, code: Icd10) -> Fact | None:
    """Its own row, or the first that refines it: a table of six characters has K52.9 too."""
    return next((row for key, row in _rows(chart) if key.startswith(code.key)), None)


def _named(chart: Chart, entry: Entry) -> Fact | None:
    return next((row for _, row in _rows(chart) if fold(row.name) == fold(entry.name)), None)


@once
def _rows(chart: Chart) -> list[tuple[str, Fact]]:
    rows = ((Icd10.read(row.codes[0].code), row) for row in chart.of(Kind.RULE, LISTED))
    return sorted(((code.key, row) for code, row in rows if code), key=lambda pair: pair[0])
