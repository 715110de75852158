"""TXA: a clinical document, and its text in OBX segments."""

import base64
from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _

from knowledge.facts import Kind, Moment, Status
from portal.chart.entries import Unreadable
from portal.chart.fhir.documents import LOINC
from portal.chart.notes import category_of, heading_of
from portal.chart.prose import read_note, tidy
from portal.interop.hl7.message import Group, Segment
from portal.interop.hl7.reading import observations, values
from portal.interop.hl7.reading.updates import Context, Update, Values, stated

# HL7 table 0270.
_TYPES = {"HP": "admission", "DS": "discharge", "CN": "consultation", "PR": "progress"}
_TYPES |= {"OP": "operative", "PN": "operative", "ED": "emergency", "TS": "transfer"}
_SIGNED = ("AU", "LA")  # Table 0271.
_REPLACING = ("T09", "T10")


def notes(group: Group, context: Context) -> Iterator[Update]:
    for document in group.split("TXA"):
        txa, content = document[0], document.all("OBX")
        if not (number := _number(txa, 12)):
            raise Unreadable(_("The document has no number, in TXA-12."))
        is_withdrawn = context.event == "T11" or txa[19].code == "CA"
        said = _state(txa, context)
        if content and not is_withdrawn:
            said |= _content(txa, tidy(text_in(content, is_alone=True)))
        parent = _number(txa, 13) if context.event in _REPLACING else ""
        yield Update(
            kind=Kind.NOTE,
            stamp=context.stamp,
            names=(f"Document/{number}",),
            values=said,
            defaults={
                "status": Status.PRELIMINARY,
                "at": context.recorded and Moment(context.recorded),
            },
            is_withdrawn=is_withdrawn,
            may_wait=context.event in ("T03", "T07"),  # The others only announce one.
            closes=(f"Document/{parent}",) if parent and parent != number else (),
        )


def text_in(segments: list[Segment], *, is_alone: bool) -> str:
    """Sections keep their titles. `is_alone`: an attachment's fault is the whole's."""
    lines, faults = [], []
    for obx in segments:
        try:
            is_attached = obx[2].code in observations.ATTACHED
            text = _attached(obx) if is_attached else observations.value_of(obx)
            lines.append((values.words(obx[3]), text))
        except Unreadable as fault:
            faults.append(fault)
    if is_alone and faults and not any(text for _title, text in lines):
        raise faults[0]
    sections = [
        (title, "\n".join(text for _title, text in section).strip())
        for title, section in groupby(lines, key=lambda line: line[0])
    ]
    is_titled = len(sections) > 1
    return "\n".join(f"{t}: {text}" if t and is_titled else text for t, text in sections if text)


def _attached(obx: Segment) -> str:
    subtype, encoding, data = obx[5].part(3).lower(), obx[5][4].code, obx[5].part(5)
    if obx[2].code != "ED" or not data:
        raise Unreadable(_("The attachment holds no data, and links are not followed."))
    try:
        content = bytes.fromhex(data) if encoding == "HEX" else data.encode()
        if encoding == "BASE64":
            content = base64.b64decode(b"".join(content.split()), validate=True)
    except ValueError:
        raise Unreadable(_("The attachment's data is not base64.")) from None
    return read_note(".html" if "html" in subtype else "", content)


def _number(txa: Segment, place: int) -> str:
    """Some senders leave the first component empty and put the number in the third."""
    return values.number(txa[place]) or values.number(txa[place][3])


def _state(txa: Segment, context: Context) -> Values:
    when, by = txa[6] or txa[4] or txa[7], txa[9] or txa[5]
    said = stated(at=(when, values.moment(when, context.zone)), author=(by, values.people(by)))
    if txa[19].code == "OB":
        return said | {"status": Status.SUPERSEDED}
    status = Status.DONE if txa[17].code in _SIGNED else Status.PRELIMINARY
    return said | ({"status": status} if txa[17] else {})


def _content(txa: Segment, text: str) -> Values:
    title = txa[25].text or txa[2].part(2) or heading_of(text) or values.words(txa[2])
    category = category_of(title)
    if category == "other":
        coded = LOINC.get(txa[2].code) or _TYPES.get(txa[2].code)
        category = coded or category_of(heading_of(text))
    name = title or text[:40].partition("\n")[0]
    return {"name": name, "category": category, "codes": values.codes(txa[2]), "text": text}
