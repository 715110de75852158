"""A hospital's own spreadsheets: rules of any kind, and its formulary."""

import itertools
import re
from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.text import slugify
from django.utils.translation import gettext as _

from knowledge.drugs.names import Names, read_order
from knowledge.drugs.names.routes import LOCAL
from knowledge.drugs.rules import ANY, Check, Measure, Rule, Severity, SourceKind
from knowledge.facts import Text
from knowledge.formulary import phrasing, words
from knowledge.formulary.contents import AS_NAMED
from knowledge.formulary.phrasing import chosen
from knowledge.formulary.tables.gathering import Cells, Gathered, Layout, Origin
from knowledge.formulary.words import listed_in, spelling

LONGEST_NAME = 200
_NOTHING = re.compile(r"(?i)[-—－/／无]*|n/?a|none|null")
_NO_RIGHT = re.compile(r"(?i)非限制(?:使用)?级?|普通.*|unrestricted|non-?restricted")
_NO_LIMIT = re.compile(
    r"(?i)[不无]限[制定]?(?:科室)?|全院(?:通用)?|(?:全部|所有)(?:科室)?|否|不需要?"
    r"|all|any|no|unlimited|unrestricted|no restrictions?"
)
_COLUMNS = {
    "drug": "药品A;药物A;药品1;药物1;药品一;药品名称A;药品名称1;药品名称;药物名称;药品通用名;"
    "通用名;通用名称;药品;药物;药名;品名;"
    "Drug A;Drug 1;Drug;Drug name;Generic name;Medicine;Medication",
    "other": "药品B;药物B;药品2;药物2;药品二;药品名称B;药品名称2;合用药品;合用药物;相互作用药品;"
    "Drug B;Drug 2;Other drug;Second drug;Interacting drug",
    "check": "审核项目;规则类型;规则类别;类型;Check;Rule type;Type",
    "severity": "严重程度;严重级别;风险等级;警示级别;级别;等级;Severity;Level;Grade",
    "when": "条件;适用条件;触发条件;Condition;Conditions;When",
    "exception": "例外理由;例外;Reason for the exception;Exception",
    "text": "提示内容;提示;说明;后果与建议;处理建议;Message;Advice;Description",
    "english": "英文提示;English message",
    "excluding": "不适用药品;除外药品;Except;Excluding",
    "routes": "给药途径;途径;Route;Routes",
    "source": "依据;来源;出处;参考文献;Source;Reference;References",
    "population": "适用人群;人群;Population",
    "limits": "局限;适用边界;Limits;Limitations",
    "form": "剂型;Form;Dosage form",
    "right": "处方权限;处方权;抗菌药物分级;管理级别;Prescriber's right;Right",
    "departments": "限用科室;限定科室;Departments;Limited to departments",
    "restriction": "使用限制;限制;Restriction",
}
_OF_FORMULARY = ("form", "right", "departments", "restriction")
_OF_RULES = {name: each for name, each in _COLUMNS.items() if name not in _OF_FORMULARY}


def origin_named(name: str) -> Origin:
    """A table of the same name is the next version of the same source."""
    slug = slugify(name)[:40] if name.isascii() else ""
    slug = f"own-{slug or sha256(spelling(name).encode()).hexdigest()[:12]}"
    return Origin(slug=slug, title=Text(name, name), kind=SourceKind.LOCAL)


def drugs_of(cells: Cells, column: str, *, is_list: bool = False) -> tuple[str, ...]:
    names = listed_in(cells[column]) if is_list else (" ".join(cells[column].split()),)
    if not (names and all(0 < len(name) <= LONGEST_NAME for name in names)):
        raise ValidationError(_("A drug's name is missing, or is over 200 characters long."))
    return names


def product_of(name: str, form: str) -> str:
    return f"{name} {form}".strip()


def stocked_as(name: str, form: str) -> str:
    """To stock eye drops is not to stock the tablets. Any other form stands for the drug."""
    return product_of(name, form) if form and _is_local(form) else name


@lru_cache(maxsize=256)
def _is_local(form: str) -> bool:
    return read_order(form, Names.shipped()).route in LOCAL


def _origin(file: str) -> Origin:
    return origin_named(re.sub(r"(?i)\.\w{2,4}(?:\.gz)?$", "", file)[:LONGEST_NAME])


def _given(cells: Cells) -> Cells:
    return {name: "" if _NOTHING.fullmatch(cells[name]) else cells[name] for name in _COLUMNS}


def _rule(typed: Cells, into: Gathered) -> None:
    cells = _given(typed)
    is_pair = cells["other"] and not cells["check"]
    check = Check.INTERACTION if is_pair or "check" not in typed else None
    check = check or chosen(words.CHECKS, cells["check"])
    reason = cells["exception"]
    if answer := words.YES_OR_NO.meaning(reason):
        reason = (cells["text"] or reason) if answer == "yes" else ""
    severity = cells["severity"] or Severity.MINOR * bool(reason)
    routes = tuple(chosen(words.routes(), route) for route in listed_in(cells["routes"]))
    said = "\n".join(dict.fromkeys(filter(None, (cells["text"], reason))))
    rule = Rule(
        id="",
        check=check,
        severity=chosen(words.SEVERITIES, severity),
        text=Text(
            said or "列于本表，未附说明。", cells["english"] or said or "Listed, with no advice."
        ),
        drugs=drugs_of(cells, "drug", is_list=True),
        others=drugs_of(cells, "other", is_list=True) if cells["other"] else (),
        excluding=listed_in(cells["excluding"]),
        routes=routes or phrasing.usual_routes(check),
        when=phrasing.conditions_in(cells["when"]),
        is_exception=bool(reason),
        **_grounds(cells),
    )
    if faults := phrasing.faults_of(rule):
        raise ValidationError(faults)
    if {name for name in cells if cells[name]} == {"drug", "other", "severity"}:
        for one, other in itertools.product(rule.drugs, rule.others):
            into.add_pair(one, other, rule.severity)
    else:
        into.add_rule(rule)


def _entry(typed: Cells, into: Gathered) -> None:
    cells = _given(typed)
    cells = {**cells, **{n: "" for n in _OF_FORMULARY if _NO_LIMIT.fullmatch(cells[n])}}
    (name,) = drugs_of(cells, "drug")
    product = product_of(name, cells["form"])
    limits: list[tuple[Check, Severity, Text, tuple[Any, ...]]] = []
    for right in (each for each in listed_in(cells["right"]) if not _NO_RIGHT.fullmatch(each)):
        text = Text(f"须有处方权：{right}。", f"It needs this prescribing right: {right}.")
        lacks = phrasing.condition(Measure.RIGHT, "is not", right)
        limits.append((Check.PRESCRIBER, Severity.MAJOR, text, (lacks,)))
    if where := cells["departments"]:
        text = Text(f"限以下科室使用：{where}。", f"It is limited to these departments: {where}.")
        elsewhere = phrasing.condition(Measure.DEPARTMENT, "is not", where)
        limits.append((Check.HOSPITAL_POLICY, Severity.MODERATE, text, (elsewhere,)))
    if limit := cells["restriction"]:
        limits.append((Check.HOSPITAL_POLICY, Severity.MODERATE, Text(limit, limit), ()))
    into.formulary.add(stocked_as(name, cells["form"]))
    for check, severity, text, when in limits:
        about: dict[str, Any] = {"drugs": (product,), "routes": (ANY,), "when": (*when, AS_NAMED)}
        into.add_rule(
            Rule(id="", check=check, severity=severity, text=text, **about | _grounds(cells))
        )


def _grounds(cells: Cells) -> dict[str, Any]:
    cited = re.split("[;；\n]", cells["source"])
    return {
        "references": tuple(phrasing.reference_in(each) for each in cited if each.strip()),
        **{
            name: Text(cells[name], cells[name]) for name in ("population", "limits") if cells[name]
        },
    }


LAYOUTS = (
    *(
        Layout(columns=_OF_RULES, required=needed, origin=_origin, read=_rule, is_own=True)
        for needed in (
            ("drug", "other", "severity"),
            ("drug", "check", "severity"),
            ("drug", "check", "exception"),
        )
    ),
    Layout(
        columns={name: _COLUMNS[name] for name in _COLUMNS if name not in ("check", "text")},
        required=("drug",),
        barred=("other", "severity", "when", "exception"),
        origin=_origin,
        read=_entry,
        is_own=True,
    ),
)
