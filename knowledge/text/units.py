"""Units as charts, UCUM and prose spell them, reduced to a dimension and a factor."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

MINUTES, MONTHS, AGE = "min", "month", "age"
NTH = "nth"  # Of a day or a week that is counted from something: 术后第2天.

_SPELLINGS = {
    "g": {
        "1e3": "kg kilogram 千克 公斤",
        "500": "斤",
        "1": "g gm gram 克",
        "1e-3": "mg milligram milligramme 毫克",
        "1e-6": "μg ug mcg microgram 微克",
        "1e-9": "ng nanogram 纳克",
        "1e-12": "pg picogram 皮克",
    },
    "l": {
        "1": "l litre liter 升",
        "1e-1": "dl decilitre deciliter 分升",
        "1e-3": "ml cc millilitre milliliter 毫升",
        "1e-6": "μl ul mm3 mm³",
        "1e-15": "fl",
    },
    "mol": {
        "1": "mol",
        "1e-3": "mmol millimole 毫摩尔",
        "1e-6": "μmol umol micromole 微摩尔",
        "1e-9": "nmol",
        "1e-12": "pmol",
    },
    "eq": {"1": "meq milliequivalent 毫当量"},
    "u": {
        "1e6": "million_units million_iu",
        "1e4": "万u 万iu 万单位",
        "1": "u iu [iu] [u] unit international_unit 单位 个单位 国际单位",
        "1e-3": "miu mu m[iu]",
        "1e-6": "μiu uiu u[iu]",
    },
    "m": {
        "1": "m 米",
        "1e-2": "cm centimetre centimeter 厘米",
        "1e-3": "mm millimetre millimeter 毫米",
    },
    "ft": {"1": "ft feet"},
    "m2": {"1": "m2 m² m^2"},
    "lb": {"1": "lb pound [lb_av] 磅"},
    "mmhg": {"1": "mmhg mm[hg] mm_hg 毫米汞柱"},
    "cmh2o": {"1": "cmh2o cm[h2o]"},
    "kpa": {"1": "kpa"},
    "cel": {"1": "℃ c °c °_c cel degrees_celsius degrees_c 摄氏度"},
    "degf": {"1": "℉ f °f °_f [degf] degrees_fahrenheit degrees_f"},
    "%": {"1": "% percent per_cent"},
    "tablet": {"1": "片 粒 tablet tab capsule"},
    "puff": {"1": "喷 揿 吸 puff inhalation"},
    "cycle": {"1": "周期 个周期 疗程 个疗程 cycle"},
    "drop": {"1": "滴 drop"},
    "pack": {"1": "包 pack"},
    "pack-year": {"1": "包年 pack_year pk_yr py"},
    "gy": {"1": "gy gray 戈瑞", "1e-2": "cgy"},
    "db": {"1": "db decibel 分贝"},
    "kcal": {"1": "kcal 千卡"},
    MINUTES: {
        "1/60000": "ms msec millisecond 毫秒",
        "1/60": "s sec second 秒",
        "1": "min minute 分钟",
        "60": "h hr hour 小时 个小时",
        "1440": "d day 天 日 day_old days_old 日龄",
        "10080": "w wk week 周 星期 个星期 week_old weeks_old 周龄",
    },
    MONTHS: {
        "1": "mo month 月 个月 month_old months_old months_of_age 月龄 个月大",
        "12": "y yr year 年",
    },
    AGE: {"1": "岁 周岁 year_old years_old years_of_age y/o yo"},
    "/min": {"1": "次/分 次/分钟 次/min bpm beats/min breaths/min {beats}/min {breaths}/min"},
    "": {
        "1e3": "k",
        "1": "次 个 枚 支 例 级 期 度 型 分 处 根 颗 阵 beat breath time point cigarette {score}",
    },
}


@dataclass(frozen=True, slots=True)
class Unit:
    dimension: str = ""
    factor: Fraction = Fraction(1)


_UNITS = {
    spelling.replace("_", " ") if "[" not in spelling else spelling: Unit(
        dimension, Fraction(factor)
    )
    for dimension, factors in _SPELLINGS.items()
    for factor, spellings in factors.items()
    for spelling in spellings.split()
}
_NAME = "|".join(re.escape(s).replace(r"\ ", "[ -]") for s in sorted(_UNITS, key=len, reverse=True))
_OTHER_WORDS = r"升[至高到]|周[围边]|吸[氧烟入]|包[块括]|滴[注眼]|c[./]|f/|s/p|h/o|d/[tc]|w/"
_ONE = rf"(?!{_OTHER_WORDS})({_NAME})(?:(?<=[a-z]{{2}})s)?(?!(?<=[a-z])[a-z])"
_FIRST = re.compile(rf"(?:st|nd|rd|th)?[ -]?{_ONE}")
_PER = re.compile(rf"(?: ?/ ?\(?| per |·|每(?=[升分])){_ONE}")
_POWER = re.compile(r" ?[×x*]? ?10(?:[\^*e]\*?(\d{1,2})|([³⁶⁹]|¹²))| ?[×x*] ?10(9|12)(?=/l)")
_BODY_SURFACE = re.compile(r"[/· ]{1,2}[({]?1\.73[ _]?m\^?[2²][)}]?")
_SUPERSCRIPTS = str.maketrans("¹²³⁶⁹", "12369")


def unit_at(text: str, start: int) -> tuple[Unit, int]:
    """The unit that follows a number in folded text, and its end. There may be none."""
    first, exponent, divisors, end = "", "", list[str](), start
    if power := _POWER.match(text, start):
        exponent, end = next(filter(None, power.groups())), power.end()
    elif named := _FIRST.match(text, start):
        first, end = named[1], named.end()
    while len(divisors) < 2 and (per := _PER.match(text, end)):
        divisors.append(per[1])
        end = per.end()
    if surface := _BODY_SURFACE.match(text, end):
        end = surface.end()
    return _unit(first, exponent, *divisors), end


@lru_cache(maxsize=1024)
def _unit(first: str, exponent: str, *divisors: str) -> Unit:
    power = Unit("", Fraction(10 ** int(exponent.translate(_SUPERSCRIPTS) or 0)))
    unit = _UNITS[first.replace("-", " ")] if first else power
    for per in (_UNITS[divisor.replace("-", " ")] for divisor in divisors):
        unit = Unit(f"{unit.dimension}/{per.dimension}", unit.factor / per.factor)
    return unit
