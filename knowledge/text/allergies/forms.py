"""An answer that is ticked on a form: 过敏史：□无 ☑有 青霉素, or 无□ 有√."""

import re

from knowledge.text.allergies.statements import Piece

_EMPTY, _TICKED = "□☐○", "☑☒■●√✓✔"
_BOX, _ANSWER = f"(?P<box>[{_EMPTY}{_TICKED}])", r"(?P<answer>[无有是否]|不详|none|no|yes|unknown)"
_BOX_FIRST, _BOX_LAST = re.compile(f"{_BOX} ?{_ANSWER}"), re.compile(f"{_ANSWER} ?{_BOX}")


def ticked(body: Piece) -> Piece:
    """The one answer, or what a yes names. Nothing, unless just one box is ticked."""
    style = _BOX_FIRST if _BOX_FIRST.match(body.folded) else _BOX_LAST
    if not style.match(body.folded):
        return body
    options = list(style.finditer(body.folded))
    chosen = [option for option in options if option["box"] in _TICKED]
    beside = [body[option.end() :].before(style).trimmed() for option in options]
    named = next((words for words in beside if re.search(r"[^\W_]", words.folded)), None)
    if named and not any(option["answer"] in ("无", "否", "no", "none") for option in chosen):
        return named.after(r"\(").before(r"\)$" if named.folded[0] == "(" else "$")
    return body.at(chosen[0].span("answer")) if len(chosen) == 1 and not named else body[:0]
