"""A sheet as DOCX."""

import re
from io import BytesIO
from typing import Any

from portal.documents.printing.sheet import Sheet

SLOT = "_" * 40
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
FACES = {"Normal": ("宋体", 10.5), "Title": ("黑体", 16), "Heading 2": ("黑体", 11)}


def as_docx(sheet: Sheet) -> bytes:
    import docx  # Few requests need it.
    from docx.enum.text import WD_PARAGRAPH_ALIGNMENT
    from docx.shared import Mm

    file = docx.Document()
    title, hospital = _xml(sheet.title), _xml(sheet.hospital)
    file.core_properties.title, file.core_properties.author = title, hospital
    file.core_properties.comments = ""
    for name, (face, points) in FACES.items():
        _set_in(file.styles[name], face, points)
    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm(22)
    head, foot = page.header.paragraphs[0], page.footer.paragraphs[0]
    head.add_run(_xml(f"{sheet.patient}  "))
    head.add_run(sheet.warning).bold = True
    foot.add_run(f"{sheet.reference} · ")
    _add_page_number(foot)
    file.add_paragraph(hospital).alignment = WD_PARAGRAPH_ALIGNMENT.CENTER
    file.add_heading(title, 0).alignment = WD_PARAGRAPH_ALIGNMENT.CENTER
    for heading, text in sheet.sections:
        file.add_heading(_xml(heading), 2)
        file.add_paragraph(_xml(text) or SLOT)
    for line in sheet.closing:
        file.add_paragraph(_xml(line)).alignment = WD_PARAGRAPH_ALIGNMENT.RIGHT
    file.save(saved := BytesIO())
    return saved.getvalue()


def _xml(text: str) -> str:
    return NOT_XML.sub(" ", text)


def _set_in(style: Any, chinese_face: str, points: float) -> None:
    """A theme's font would win over a named one, and the stock theme has none for Chinese."""
    from docx.oxml.ns import qn
    from docx.shared import Pt, RGBColor

    fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
    fonts.attrib.clear()
    fonts.set(qn("w:eastAsia"), chinese_face)
    style.font.name, style.font.size = "Times New Roman", Pt(points)
    style.font.color.rgb = RGBColor(0, 0, 0)


def _add_page_number(paragraph: Any) -> None:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    field = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    field.append(paragraph.add_run("1").element)
    paragraph._element.append(field)
