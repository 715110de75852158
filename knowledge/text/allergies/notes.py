"""A note's sentences, each read in the light of the heading that it is under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from governance.sources import Span
from knowledge.text.allergies import english
from knowledge.text.allergies.chinese import EXCEPTED_AFTER, in_chinese
from knowledge.text.allergies.forms import ticked
from knowledge.text.allergies.lists import SUBJECT, listed
from knowledge.text.allergies.statements import (
    REACTION,
    RISK,
    UNASKED,
    AllergyStatement,
    Piece,
    denial,
    is_known,
    is_of_a_relative,
)
from knowledge.text.folding import fold
from knowledge.text.sentences import sentence_spans

MAX_SENTENCE = 1000  # Characters. A longer run without a stop is read in pieces.
MENTION = re.compile(r"[过過]\s*敏|皮[试試]|allerg|anaphyl|\bn\.?k\.?[dfma]", re.IGNORECASE)

_LABEL = re.compile(
    r"(?<![\w/])(?:药物|(?:drug|medication|medicine) )?"
    r"(?:[、/及和或]?食物[、/及和或]?(?:药物)?|food )?"
    r"(?:过\s*敏\s*[史原源]|过敏药物|过敏(?=\s*:)|(?:known |current )?allerg(?:y|ies)(?: history"
    r"| status|(?: and | ?[/&] ?)(?:adverse |drug )*(?:reactions|intolerances|sensitivities))?)"
    r"[* ]*+(?:(?P<mark>[:|】\]])|(?<=ies )-|$)[\s:|*]*"
)
_HEADING = re.compile(
    r"\W{0,4}(?:[【\[][^】\]]{2,20}[】\]]|[\w /&]{2,30}:)|#+ |[\w ]{1,6}(?:史|检查|诊断|用药)$"
    r"|(?:\w+ ){0,3}(?:medications?|history|exam\w*|plan|vitals|results|assessment)$"
)
_NEXT_FIELD = re.compile(r"[\s，,;|](?:[\u3400-\u9fff]{2,6}|(?!yes:)[a-z]{2,15}):|[【\[]")
_FAMILY = re.compile(
    r".{0,8}(?:家\s*族\s*史|family (?:medical )?h(?:istory|x)|\bfhx?\b)(?:\W*$|\s*[:】\]|])"
)
_NO_RECORD = re.compile(r"\s*.{0,30}(?:同意书|告知书|说明书|须知|宣教|consent|leaflet)")
_OF_THIS_PATIENT = re.compile(r"史|患者对|history|is allergic")
_PATIENT = re.compile(r"患者|本人|(?:the )?patient (?:is|has) ")
_NOTHING = re.compile(
    r"(?:[暂均]?无(?:特殊|已知)?|否认|否|未发现|没有|阴性|\(-\)|none|nil|no|denies|denied|negative)"
    r"(?: (?:known|reported|noted))?(?: to (?:drugs|medications?))?"
)
_ELSEWHERE = re.compile(
    r"(?:see|as listed|as above|reviewed|n/a|on file|(?:not|none) (?:recorded|documented))\b"
    r"|详?见|同前|未记录|待"
)
_UNASKED_IN_PROSE = re.compile(
    rf"(?:过敏史|allerg(?:ies|y history|y status)(?: is| are| was| were)? )(?:{UNASKED.pattern})"
    rf"|(?:{UNASKED.pattern})(?:患者|既往史?|病史|[药食]物|[、及和]| about| her| his| the| drug)*"
    r"(?:过敏史| allerg\w+)"
)


@dataclass(slots=True)
class _Section:
    label: str = ""  # The allergy heading, if this is under one.
    is_block: bool = False  # The heading has a line to itself, and its list follows.
    is_foreign: bool = False  # A family history, or a list of risks.
    sentences: int = 0


def allergy_statements(text: str) -> list[AllergyStatement]:
    note = Piece(fold(text), text)
    found = list(dict.fromkeys(_statements(note))) if MENTION.search(note.folded) else []
    # "Penicillin. No known allergies otherwise" must never read as none.
    has_allergen = any(each.category == "allergen" for each in found)
    return [each for each in found if not (has_allergen and each.category == "none_known")]


def _statements(note: Piece) -> Iterator[AllergyStatement]:
    is_record, section, previous_end = not _NO_RECORD.match(note.folded), _Section(), 0
    for span in _spans(note.folded):
        breaks, previous_end = note.folded.count("\n", previous_end, span[0]), span[1]
        section, sentence = _enter(section, note.at(span), breaks)
        found: list[AllergyStatement] = []
        if section.label and sentence.folded:
            begins_line = bool(breaks or not section.sentences)
            found = _under(section.label, sentence.before(_NEXT_FIELD), begins_line=begins_line)
        elif MENTION.search(sentence.folded) and (
            not section.is_foreign or _PATIENT.match(sentence.folded)
        ):
            found = (
                _in_prose(sentence) if is_record or _OF_THIS_PATIENT.search(sentence.folded) else []
            )
        if found and _is_taken_back(sentence.folded):
            found = [each for each in found if each.category == "allergen"]
        section.sentences += bool(sentence.folded)
        yield from (replace(each, span=span) for each in found)


def _spans(text: str) -> Iterator[Span]:
    for start, end in sentence_spans(text):
        for at in range(start, end, MAX_SENTENCE):
            yield at, min(at + MAX_SENTENCE, end)


def _enter(section: _Section, sentence: Piece, breaks: int) -> tuple[_Section, Piece]:
    """The section that a sentence is in, and the sentence without any allergy heading."""
    text = sentence.folded
    if label := _label_in(text):
        rest = sentence[label.end() :]
        return _Section(label[0], is_block=not rest.folded), rest
    if _FAMILY.match(text) or (text.endswith(":") and RISK.search(text)):
        is_block = text.endswith(":") or (len(text) < 16 and not re.search(r"[:】\]|]\s*\w", text))
        return _Section(is_foreign=True, is_block=is_block, sentences=-1), sentence
    has_ended = breaks > 1 and section.sentences > 0 if section.is_block else breaks > 0
    if has_ended or _is_heading(sentence, in_list=bool(section.label)):
        return _Section(), sentence
    return section, sentence


def _is_heading(sentence: Piece, *, in_list: bool) -> bool:
    text = sentence.folded
    if in_list and is_known(text.partition(":")[0]):
        return False  # As in "PENICILLIN: rash".
    is_answer = english.DENIAL.search(text) or _NOTHING.fullmatch(text) or UNASKED.match(text)
    is_in_capitals = re.fullmatch(r"[A-Z &/]{4,40}", sentence.written)
    return bool(_HEADING.match(text) or (is_in_capitals and not is_answer))


def _label_in(text: str) -> re.Match[str] | None:
    """A heading begins its sentence, or is a field of a form: not "seasonal allergies:"."""
    for found in _LABEL.finditer(text):
        before = text[: found.start()]
        begins = not re.search(r"[^\W\d一二三四五六七八九十]", before)
        if begins and (found["mark"] or not before.startswith(("-", "•"))):
            return found
        if found["mark"] and not re.search(r"[a-z] $|、$", before) and not is_of_a_relative(before):
            return found
    return None


def _under(label: str, body: Piece, *, begins_line: bool) -> list[AllergyStatement]:
    """A line's first sentence is a list. What follows on that line is prose about the list."""
    body = ticked(body.after(r"\d\d?[.、)] ?(?!\d)").trimmed())
    said = _in_prose(body, under_heading=True)
    if not begins_line or is_of_a_relative(body.folded):
        return said
    first = next(iter(body.split()), body)
    if excepted := _excepted(body):
        return excepted
    if body.folded in ("有", "是", "yes"):
        return [AllergyStatement("allergen", body.written)]
    if _NOTHING.fullmatch(first.folded):
        return said or denial(label + first.folded, first)
    if (unasked := UNASKED.search(body.folded)) and not said:
        if first.folded == "有":  # As in "有，具体不详".
            return [AllergyStatement("allergen", body.written)]
        if not is_known(body.folded[: unasked.start()]):
            return [AllergyStatement("unable_to_ask", body.written)]
    if SUBJECT.match(body.folded) or _ELSEWHERE.match(body.folded):
        return said
    names = {each.name for each in said}
    return [each for each in listed(body) if each.name not in names] + said


def _excepted(body: Piece) -> list[AllergyStatement]:
    """From a bare "none", as in 无，青霉素除外."""
    if not (nothing := _NOTHING.match(body.folded)):
        return []
    if found := EXCEPTED_AFTER.match(body.folded, nothing.end()):
        return listed(body.at(found.span(1)))
    return english.excepted(body, english.EXCEPTED_AFTER.match(body.folded, nothing.end()))


def _is_taken_back(sentence: str) -> bool:
    """As the denial of "NKDA, but had hives with amoxicillin" is, whatever else that means."""
    rest = "".join(re.split(r"\bbut\b|但|\(", sentence, maxsplit=1)[1:])
    return is_known(rest) and bool(REACTION.search(rest) or re.search("intoleran|不耐受", rest))


def _in_prose(sentence: Piece, *, under_heading: bool = False) -> list[AllergyStatement]:
    found = [*in_chinese(sentence, under_heading=under_heading), *english.in_english(sentence)]
    unasked = None if found else _UNASKED_IN_PROSE.search(sentence.folded)
    if unasked and not is_of_a_relative(sentence.folded[: unasked.start()]):
        return [AllergyStatement("unable_to_ask", sentence.at(unasked.span()).written)]
    return found
