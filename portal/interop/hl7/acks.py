"""Acknowledgements, in original and in enhanced mode (HL7 v2.5, section 2.9)."""

from datetime import datetime
from enum import Enum
from secrets import token_hex

from portal.interop.hl7.fields import Marks
from portal.interop.hl7.message import Segment, marks_of


class Outcome(Enum):
    """With the accept code, the application's code and the error of HL7 table 0357."""

    CHARTED = "CA", "AA", ""  # Or kept, to be charted when what it is about arrives.
    PARKED = "CA", "AE", "102^Data type error"
    UNSUPPORTED = "CA", "AR", "200^Unsupported message type"
    NOT_FOR_PRODUCTION = "CA", "AR", "202^Unsupported processing id"
    REFUSED = "CR", "AR", "207^Application internal error"  # Not kept, and never will be.
    NOT_NOW = "CE", "AR", "206^Application record locked"  # Not kept: send it again.


def answers_to(header: Segment, outcome: Outcome, why: str, now: datetime) -> list[str]:
    if header[9].code == "ACK":
        return []
    accept, application, _error = outcome.value
    if not (header[15].code or header[16].code):
        return [_ack(header, application, outcome, why, now)]
    codes = [accept] * _is_wanted(header[15].code, accept == "CA")
    if accept == "CA" or not codes:
        codes += [application] * _is_wanted(header[16].code or "NE", application == "AA")
    return [_ack(header, code, outcome, why, now) for code in codes]


def _is_wanted(condition: str, is_success: bool) -> bool:
    """HL7 table 0155."""
    return {"NE": False, "ER": not is_success, "SU": is_success}.get(condition, True)


def _ack(header: Segment, code: str, outcome: Outcome, why: str, now: datetime) -> str:
    marks = marks_of(header.line) if header else Marks()
    is_enhanced, version = bool(header[15] or header[16]), header[12].raw or "2.5"
    event = marks.escaped(header[9].part(2))
    kind = ["ACK", event, "ACK"] if version >= "2.3.1" else ["ACK", event]
    msh = [
        *("MSH", "".join(marks[1:]), header[5].raw or "Countersign", header[6].raw),
        *(header[3].raw, header[4].raw, f"{now:%Y%m%d%H%M%S%z}", "", marks.component.join(kind)),
        *(token_hex(10), header[11].raw or "P", version, "", ""),
        *("NE" * is_enhanced, "NE" * is_enhanced, "", header[18].raw),
    ]
    segments = [msh, ["MSA", code, header[10].raw]]
    if code[1] != "A":
        error, text = [*outcome.value[2].split("^"), "HL70357"], marks.escaped(why)
        segments[1].append(marks.escaped(why[:80]))
        # ERR-1 is for versions before 2.5, and the rest for those since.
        old = marks.component * 3 + marks.subcomponent.join(error)
        segments.append(["ERR", old, "", marks.component.join(error), "E", "", "", "", text])
    return "".join(f"{marks.field.join(each).rstrip(marks.field)}\r" for each in segments)
