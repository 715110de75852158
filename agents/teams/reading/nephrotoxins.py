"""Medicines and contrast that can injure a kidney, or keep an injured one from recovering."""

import re
from dataclasses import dataclass

from agents.teams.reading import drugs
from agents.teams.reading.chart import Chart, once
from agents.teams.reading.last_day import being_given
from agents.teams.reading.routes import is_local
from knowledge.facts import Fact, Kind, Status, Text
from knowledge.text.folding import fold


@dataclass(frozen=True, slots=True)
class Harm:
    drugs: str  # Concepts, or classes of them.
    why: Text
    is_watched: bool = False  # Its label asks for the creatinine to be followed.
    is_for_review: bool = True  # In an injury.


HARMS = {
    "toxic": Harm(
        "aminoglycosides vancomycin norvancomycin amphotericin_b polymyxin_b colistin cisplatin "
        "foscarnet",
        Text("可损伤肾小管", "it can injure the tubules"),
        is_watched=True,
    ),
    "flow": Harm(
        "nsaids tacrolimus ciclosporin", Text("减少肾血流", "it reduces renal blood flow")
    ),
    "pressure": Harm(
        "ace_inhibitors angiotensin_receptor_blockers",
        Text("降低肾小球滤过压并升高血钾", "it lowers filtration and raises potassium"),
    ),
    "potassium": Harm("spironolactone eplerenone", Text("升高血钾", "it raises potassium")),
    "crystals": Harm(
        "aciclovir valaciclovir methotrexate mannitol",
        Text("可致结晶性或渗透性肾损伤", "it can cause crystal or osmotic injury"),
    ),
    "builds_up": Harm(
        "metformin lithium", Text("肾损伤时蓄积中毒", "it builds up when the kidneys fail")
    ),
    "volume": Harm(
        "diuretics",
        Text("容量不足时可加重肾损伤", "it adds to an injury if the patient is dry"),
        is_for_review=False,
    ),
}
_BY_MOUTH = re.compile(r"口服|鼻饲|胃管|\b(?:oral\w*|po|ng|enema)\b")
_ONLY_IN_THE_GUT = ("vancomycin", "aminoglycosides", "colistin", "amphotericin_b")
_ENHANCED = re.compile(
    r"增强\W?ct|ct.{0,4}增强|(?:血管|动脉|冠脉)造影|\bctp?a\b|\bpci\b|(?<!mr )angiogra"
    r"|\bct\b.*\b(?:with|w/) (?:iv )?contrast|contrast.enhanced ct"
)


@once
def nephrotoxins(chart: Chart) -> list[tuple[Fact, str]]:
    """The order in force for each drug or, with none, its last dose in a day."""
    doses = (f for f in chart.here(Kind.MEDICINE, "given") if f.status not in drugs.NOT_TAKEN)
    recent = (fact for fact in doses if chart.within(1, fact.at))
    harmful = ((f, harm) for f in (*recent, *being_given(chart)) if (harm := _harm_of(f)))
    return list({drugs.drug_key(fact.name): (fact, harm) for fact, harm in harmful}.values())


def contrast_given(chart: Chart) -> list[Fact]:
    studies = (*chart.here(Kind.REPORT, "imaging"), *chart.here(Kind.PROCEDURE))
    done = [f for f in studies if f.status is Status.DONE and _ENHANCED.search(fold(f.name))]
    named = (f for f in chart.here(Kind.MEDICINE) if drugs.is_in(f.name, "iodinated_contrast"))
    given = [fact for fact in named if fact.status not in drugs.NOT_TAKEN]
    return [fact for fact in (*done, *given) if chart.within(3, fact.at)][-1:]


def _harm_of(fact: Fact) -> str | None:
    found = next(
        (key for key, h in HARMS.items() if drugs.is_in(fact.name, *h.drugs.split())), None
    )
    if not found or drugs.is_in(fact.name, "aspirin"):
        return None
    words = fold(f"{fact.name} {fact.route}")
    is_swallowed = _BY_MOUTH.search(words) and drugs.is_in(fact.name, *_ONLY_IN_THE_GUT)
    return None if is_swallowed or is_local(fact) else found
