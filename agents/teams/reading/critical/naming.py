"""Which test a result is, however its laboratory names it, and which problem it speaks of."""

import re
from functools import lru_cache

from knowledge.facts import Code, Fact, Part, Text
from knowledge.terms.table import broader, concept_of
from knowledge.text.folding import fold, narrow

_CSF = re.compile(r"\bcsf\b|cerebrospinal|spinal fluid|脑脊液")
_NOT_BLOOD = re.compile(
    r"\burin|fluid|pleural|ascit|periton|stool|\bfa?ec|sputum|marrow|drain|dialysate|effluent"
    r"|gastric|sweat|joint|\bcsf\b|(?<!糖)尿(?![素酸毒])|脑脊液|[胸腹]水|积液|[粪痰]|便(?!携)|骨髓"
    r"|引流|透析液|胃液|关节"
)
_BLOOD = re.compile(r"blood|血")
_GROWN = re.compile(r"culture|gram stain|\bbcx\b|培养|涂片|革兰")
_VENOUS = re.compile(r"venous|静脉")
_DETAIL = re.compile(
    r"[(\[].*?[)\]]|\b(?:functional|calculated|measured|stat|poct?|bedside)\b|急诊|急查|床旁|浓度",
    re.IGNORECASE,
)
_ELSEWHERE = " *"
_LEVELS = ("digoxin", "lithium")
# One call to a doctor covers all the tests of a problem. Any other test is a problem of its own.
_PROBLEMS = {
    "blood_count": (Text("血常规", "Blood count"), ("blasts",)),
    "electrolytes": (
        Text("电解质与肾功能", "Electrolytes and kidneys"),
        ("osmolality", "uric_acid", "renal_function"),
    ),
    "blood_gas": (Text("血气与酸碱", "Blood gas and acid-base"), ("bicarbonate", "lactate")),
    "liver_function": (Text("肝功能", "Liver function"), ()),
    "coagulation": (Text("凝血", "Coagulation"), ()),
    "troponin": (Text("心肌损伤标志物", "Heart muscle markers"), ("creatine_kinase", "ck_mb")),
    "glucose": (Text("血糖", "Glucose"), ()),
    "amylase": (Text("胰酶", "Pancreatic enzymes"), ("lipase",)),
    "lipids": (Text("血脂", "Lipids"), ()),
    "thyroid_function": (Text("甲状腺功能", "Thyroid function"), ()),
}


def key_of(measured: Fact | Part) -> str:
    """A concept's id or, for a test that has none, its name. Urine glucose is not glucose."""
    site = measured.site if isinstance(measured, Fact) else ""
    key = _key(measured.name, measured.codes, site)
    is_share = key == "neutrophil_count" and measured.quantity and measured.quantity.unit == "%"
    return "neutrophil_percentage" if is_share else key


def is_of_another_fluid(measured: Fact | Part) -> bool:
    """Named like a blood test, to which the limits and the series of that test do not apply."""
    key = key_of(measured)
    return key.endswith(_ELSEWHERE) or key == "csf_glucose"


def key_of_name(name: str) -> str:
    return _key(name, (), "")


@lru_cache(maxsize=1024)
def problem_of(key: str) -> str:
    return next((p for p, (_, also) in _PROBLEMS.items() if {p, *also} & {*broader(key)}), key)


def title_of(problem: str) -> Text | None:
    return _PROBLEMS[problem][0] if problem in _PROBLEMS else None


@lru_cache(maxsize=8192)
def _key(name: str, codes: tuple[Code, ...], site: str) -> str:
    said = fold(f"{name} {site}")
    if _GROWN.search(said) or any("organism" in code.system for code in codes):
        if _CSF.search(said):
            return "csf_culture"
        is_film = "涂片" in said and "培养" not in said
        if _BLOOD.search(said) and not is_film and not _NOT_BLOOD.search(said):
            return "blood_culture"
    bare = _DETAIL.sub(" ", narrow(name)).strip(" ,*")
    concept = concept_of("test", name, codes) or concept_of("test", bare)
    if not concept:
        drug = concept_of("drug", bare)
        level = next((each for each in _LEVELS if drug and each in drug.id), None)
        return level or fold(name).strip()
    if concept.id == "glucose" and _CSF.search(said):
        return "csf_glucose"
    is_of_fluid = _NOT_BLOOD.search(fold(f"{concept.name.zh} {concept.name.en}"))
    is_elsewhere = _NOT_BLOOD.search(said) and not is_of_fluid
    is_venous_oxygen = concept.id == "pao2" and _VENOUS.search(said)
    return said.strip() + _ELSEWHERE if is_elsewhere or is_venous_oxygen else concept.id
