"""Allergies in a Chinese sentence, where the allergen comes before 过敏."""

import re
from collections.abc import Iterator
from dataclasses import replace

from knowledge.facts import Status
from knowledge.text.allergies.statements import (
    REACTION,
    UNASKED,
    AllergyStatement,
    Piece,
    allergen,
    denial,
    has_happened,
    is_known,
)
from knowledge.text.skin_tests import POSITIVE

DENIAL = re.compile(r"否认|无(?![菌痛力法])|没有|未(?:发现|诉|见|提供|有|出现|发生)")
_CLAUSE = re.compile(r"(?:\([^()]{0,80}\)|[^,，;。])+")
_CUE = re.compile(
    r"(?<![抗不觉])过敏(?!性(?!休克)|[原源体者试药症]|反应(?!史))|(?<=有)过敏反应"
    rf"|(?P<test>{POSITIVE})"
)
_LEAD_IN = re.compile(
    r".*(?:除了?对?(?!外)|对(?!乙酰|比|氨)|[有因为诉示系知现认:]|过敏史?|既往|患[者儿]|曾经?|[注服使应]用"
    r"|口服|肌注|[输滴]注|静滴|可疑|疑似|怀疑|考虑|可能|排除|除外)"
)
_LEAD_OUT = re.compile(r"后?(?:曾?有|出现|发生|严重|均)$|后$")
_NO_SUBSTANCE = re.compile(
    r"[病史术治疗予后时的且并已易炎者]|皮肤|全身|严重|发生|症状|季节|\d[年月天]"
)
_IN_CLAUSE = r"[^,，;。()]"
# Each ends or begins right beside the denial: 除高血压外无其他病史，否认过敏 excepts nothing.
_EXCEPTED_BEFORE = re.compile(
    rf"(?:(?<![切排摘解清])除了?对?({_IN_CLAUSE}{{1,30}}?)(?:过敏)?(?:[以之]?外[,，]?|[,，])"
    rf"|({_IN_CLAUSE}{{1,30}}?)[以之]外[,，]?)"
    rf"(?:患者|既往|[余均]|对?其[他它余][药食]?物?)*(?:{DENIAL.pattern}){_IN_CLAUSE}*$"
)
_BESIDES = re.compile(
    rf"除了?对?({_IN_CLAUSE}{{1,30}}?)(?:过敏)?[以之]?外?[,，]?[还也亦]对{_IN_CLAUSE}*$"
)
EXCEPTED_AFTER = re.compile(rf"史? ?[,，(] ?但?({_IN_CLAUSE}{{1,30}}?)(?<![不未能])除外")
_KINDS = re.compile(r"[药食]物(?:[、及和或/][药食]物)?")
_ANYTHING = re.compile(r"(?:^|(?<!类)[药食]物等?|已知|明确|特殊|任何|相关|[、及和现诉有见])的?$")


def in_chinese(sentence: Piece, *, under_heading: bool) -> Iterator[AllergyStatement]:
    for clause in _CLAUSE.finditer(sentence.folded):
        for cue in _CUE.finditer(sentence.folded, *clause.span()):
            if has_happened(sentence.folded, clause.span(), cue.start()):
                yield from _named_by(_before(_BESIDES, sentence, cue), sentence)
                yield from _read(sentence, clause, cue, under_heading)


def _read(
    sentence: Piece, clause: re.Match[str], cue: re.Match[str], under_heading: bool
) -> list[AllergyStatement]:
    before, after = sentence[clause.start() : cue.start()], sentence[cue.end() : clause.end()]
    if UNASKED.search(before.folded) or UNASKED.match(after.folded.removeprefix("史")):
        return []
    but = _before(_EXCEPTED_BEFORE, sentence, cue)
    if excepted := _named_by(but or EXCEPTED_AFTER.match(sentence.folded, cue.end()), sentence):
        return excepted
    # In "否认食物，药物过敏史" the denial runs on past the comma.
    runs_on = _KINDS.fullmatch(before.folded.strip())
    scope = sentence.folded[: cue.start()] if runs_on else before.folded
    if _is_denied(scope) or re.fullmatch(r"史?:?(?:无|否认|\(-\))", after.folded.strip()):
        subject = re.split("史|否认|无", scope)[-1]
        # "输液后无过敏" is about one infusion, and "否认青霉素过敏" about one drug.
        is_history = under_heading or "史" in after.folded or re.search("否认|[药食]物|已知", scope)
        is_general = is_history and _ANYTHING.search(subject) and not cue["test"]
        return denial(subject, sentence.at(clause.span()).trimmed()) if is_general else []
    before = before.before(_LEAD_OUT)
    named = before.after(_LEAD_IN)
    is_list = under_heading or before.folded.endswith(f"对{named.folded}")
    names = _substances(named, all_=is_list)
    if cue["test"]:
        test = sentence.at(cue.span()).written
        return [replace(allergen(name, test), status=Status.SUSPECTED) for name in names]
    reaction = _reaction(after, sentence[clause.end() + 1 :].before("[,，;。]"))
    return [allergen(name, reaction, context=before.folded + after.folded[:3]) for name in names]


def _before(pattern: re.Pattern[str], sentence: Piece, cue: re.Match[str]) -> re.Match[str] | None:
    return pattern.search(sentence.folded, max(0, cue.start() - 80), cue.start())


def _named_by(found: re.Match[str] | None, sentence: Piece) -> list[AllergyStatement]:
    names = _substances(sentence.at(found.span(found.lastindex or 0)), all_=True) if found else ()
    return [allergen(name) for name in names]


def _is_denied(before: str) -> bool:
    """In "否认肝炎史 有青霉素过敏史" the denial has ended."""
    *denials, rest = DENIAL.split(before)
    return bool(denials) and not re.search(r".[有但]|..对", re.sub("^(既往)?曾?", "", rest))


def _substances(named: Piece, *, all_: bool) -> Iterator[Piece]:
    """In "有高血压、青霉素过敏史" only the last is surely an allergen; after 对, all are."""
    items = named.split()
    for item in items:
        name = item.before(r"等(?:多种)?(?:[药食]物)?$")
        is_plausible = 0 < len(name.folded) <= 10 and not _NO_SUBSTANCE.search(name.folded)
        if is_known(name.folded) or (is_plausible and (all_ or item is items[-1])):
            yield name[-40:]


def _reaction(after: Piece, next_clause: Piece) -> str:
    if noted := re.match(r"史?\s*\((.*?)\)", after.folded):
        return after.at(noted.span(1)).written
    return next_clause.written if REACTION.match(next_clause.folded) else ""
