"""The inputs of the Caprini and Padua scores."""

import re
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from functools import partial

from agents.teams.reading.cardiovascular.signs import (
    MONTH,
    Sign,
    answer,
    ever,
    lately,
    now,
    still,
)
from agents.teams.reading.chart import Chart
from agents.teams.reading.inputs.finders import finds
from agents.teams.reading.inputs.scores import given_for
from agents.teams.reading.lines import lines_in
from agents.teams.reading.prescribing.pregnancy import CHILDBEARING
from agents.teams.reading.surgery import booked, is_surgery, performed
from knowledge.calculators.inputs import NO, YES
from knowledge.calculators.knowing import Basis, Given
from knowledge.calculators.patient import PREGNANT, SEX
from knowledge.facts import Fact, Kind, Quantity, Status
from knowledge.text.folding import fold

LONG_OPERATION = timedelta(minutes=45)
_LEG = (
    r"髋|骨盆|股骨|胫|腓|踝|髌|下肢|耻骨|\b(?:hip|pelvi\w+|fem[uo]r\w*|tibia\w*|fibula\w*|ankle|leg"
    r"|patella|pubi[cs]|acetabul\w+|\w*trochanter\w*|\w*malleol\w+)\b"
)
_JOINT = re.compile(
    r"[髋膝]关节(?:表面)?置换|\b(?:hip|knee)\b.*(?:replacement|(?<!hemi)arthroplasty)"
    r"|replacement of .*\b(?:hip|knee)\b"
)
# Those that are seldom over in 45 minutes. The list is the product's own.
_MAJOR = re.compile(
    r"置换|根治|开[胸颅腹]|剖腹探查|[肠胃肝肺胰肾脾]叶?(?:部分|大部)?切除|子宫切除|搭桥|旁路|移植|融合|内固定|关节镜"
    r"|(?:col|gastr|hepat|lob|nephr|hyster|o?esophag|splen|duoden|prostat|pneumon)ectomy|arthro"
    r"|(?:lapar|thorac|crani|stern)otomy|bypass|transplant|fusion|fixation|replacement|resection"
)
_FRACTURE = Sign("fracture", only=_LEG)
_INFARCT = "myocardial_infarction"
_THROMBOPHILIAS = (
    *("factor_v_leiden", "prothrombin_gene_mutation", "hyperhomocysteinaemia"),
    *("antiphospholipid_syndrome", "heparin_induced_thrombocytopenia"),
)
_OTHER_THROMBOPHILIA = Sign("thrombophilia", unless="leiden|prothrombin|凝血酶原|protein c resist")
_RECENT = {
    "recent_infarction": Sign(_INFARCT),
    "recent_heart_failure": Sign("heart_failure"),
    "recent_sepsis": Sign("sepsis"),
    "recent_lung_disease": Sign(
        "pneumonia respiratory_failure acute_respiratory_distress_syndrome empyema"
    ),
    "plaster_cast": Sign("plaster_cast"),
    "recent_stroke": Sign("stroke"),
    "recent_leg_fracture": _FRACTURE,
    "recent_multiple_trauma": Sign("multiple_trauma"),
    "recent_cord_injury": Sign("spinal_cord_injury"),
    "acute_infarct": Sign(f"{_INFARCT} ischaemic_stroke"),
}
_STANDING = {
    "varicose_veins": Sign(words=r"(?:下肢|大隐|小隐)静脉曲张|^静脉曲张|varicose vein"),
    "heart_or_lung_failure": Sign("heart_failure respiratory_failure"),
    "active_cancer": Sign("cancer metastasis", unless="basal cell|基底细胞|remission"),
}


def _recent(chart: Chart, sign: Sign) -> Iterator[Given]:
    return answer(chart, lately(chart, sign), sign)


def _standing(chart: Chart, sign: Sign) -> Iterator[Given]:
    return answer(chart, still(chart, sign), sign)


for _id, _sign in _RECENT.items():
    finds(_id)(partial(_recent, sign=_sign))
for _id, _sign in _STANDING.items():
    finds(_id)(partial(_standing, sign=_sign))


def operations(chart: Chart) -> list[Fact]:
    """The one that is booked, or else the latest, or else the note that tells of it."""
    return booked(chart) or performed(chart) or chart.here(Kind.NOTE, "operative", "preoperative")


@finds("operation")
def operation(chart: Chart) -> Iterator[Given]:
    return answer(chart, operations(chart))


@finds("major_operation")
def major_operation(chart: Chart) -> Iterator[Given]:
    """Unknown for an operation that has neither both its times nor a telling name."""
    ours = operations(chart)
    if major := [fact for fact in ours if _is_major(fact)]:
        yield from answer(chart, major)
    elif ours and all(_duration(fact) for fact in ours):
        yield Given(NO, ours[-1].at, tuple(ours))


@finds("elective_arthroplasty")
def elective_arthroplasty(chart: Chart) -> Iterator[Given]:
    named = [fact for fact in operations(chart) if fact.kind is Kind.PROCEDURE]
    joints = [fact for fact in named if _JOINT.search(fold(fact.name))]
    if named and (not joints or lately(chart, _FRACTURE)):
        return iter([Given(NO, named[-1].at, tuple(named))])
    return answer(chart, joints)


@finds("earlier_major_operation")
def earlier_major_operation(chart: Chart) -> Iterator[Given]:
    ours = operations(chart)
    return answer(chart, [f for f in _recent_operations(chart) if f not in ours and _is_major(f)])


@finds("recent_trauma_or_surgery")
def recent_trauma_or_surgery(chart: Chart) -> Iterator[Given]:
    hurt = Sign("fracture multiple_trauma traumatic_brain_injury spinal_cord_injury trauma")
    return answer(chart, _recent_operations(chart) or lately(chart, hurt))


@finds("acute_infection")
def acute_infection(chart: Chart) -> Iterator[Given]:
    lasting = "慢性|chronic|携带|carrier|[乙丙]型?肝|hepatitis [bc]"
    infection = Sign("infection cholecystitis cholangitis", unless=lasting)
    rheumatic = Sign("rheumatoid_arthritis systemic_lupus_erythematosus vasculitis dermatomyositis")
    return answer(chart, now(chart, infection) or now(chart, rheumatic))


@finds("thrombophilias")
def thrombophilias(chart: Chart) -> Iterator[Given]:
    signs = (*map(Sign, _THROMBOPHILIAS), _OTHER_THROMBOPHILIA)
    found = tuple(fact for sign in signs for fact in ever(chart, sign)[-1:])
    if found or chart.of(Kind.CONDITION):
        basis = Basis.RECORDED if found else Basis.UNLISTED
        yield Given(Quantity(Decimal(len(found))), cited=found, basis=basis)


@finds("central_line")
def central_line(chart: Chart) -> Iterator[Given]:
    kinds = ("central_line", "picc", "dialysis_catheter")
    return answer(chart, [line.since for line in lines_in(chart) if line.device.id in kinds])


@finds("pregnant_or_postpartum")
def pregnant_or_postpartum(chart: Chart) -> Iterator[Given]:
    if born := lately(chart, Sign("caesarean_section vaginal_delivery", "产褥|postpartum|puerper")):
        return answer(chart, born)
    age = chart.age_at(None)
    if age and age.years >= CHILDBEARING.stop:
        return iter([Given(NO)])
    pregnant = [each for each in given_for(PREGNANT, chart)[-1:] if each.value == YES]
    return iter(pregnant) if pregnant else _of_a_woman(chart, [])


@finds("pregnancy_losses")
def pregnancy_losses(chart: Chart) -> Iterator[Given]:
    words = r"死胎|死产|(?:复发性|习惯性)流产"
    words += r"|stillb|recurrent (?:miscarr|pregnancy loss)|habitual abort"
    return _of_a_woman(chart, ever(chart, Sign(words=words)))


def _of_a_woman(chart: Chart, found: list[Fact]) -> Iterator[Given]:
    men = [each for each in given_for(SEX, chart) if each.value == "male"]
    return iter([Given(NO)]) if men else answer(chart, found)


def _recent_operations(chart: Chart) -> list[Fact]:
    done = (f for f in chart.of(Kind.PROCEDURE) if f.status in (Status.DONE, Status.UNKNOWN))
    return [f for f in done if not f.extracted_from and chart.within(MONTH, f.at) and is_surgery(f)]


def _duration(fact: Fact) -> timedelta | None:
    is_timed = fact.at and fact.until and fact.until.precision == fact.at.precision == "minute"
    return fact.until.time - fact.at.time if is_timed and fact.at and fact.until else None


def _is_major(fact: Fact) -> bool:
    is_long = (_duration(fact) or timedelta()) > LONG_OPERATION
    return is_long or bool(_MAJOR.search(fold(fact.name)))
