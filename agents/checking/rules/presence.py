"""What the sources do not hold at all: a number, a unit, a date, a name or any other word."""

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, Objection, fault
from knowledge.text.cells import kind_of
from knowledge.text.grammar import Role
from knowledge.text.tokens import Token


def _absent(code: str, zh: str, en: str) -> Fault:
    return fault(code, f"来源中没有{zh}“{{words}}”。", f"The sources do not {en} “{{words}}”.")


WORD = _absent("word", "", "contain")
UNIT = fault(
    "unit", "“{words}”的单位与来源不符。", "The unit of “{words}” is not that of the sources."
)
_BY_ROLE = {
    Role.AMOUNT: _absent("number", "数值", "give the value"),
    Role.DATE: _absent("date", "日期", "give the date"),
    Role.DRUG: _absent("drug", "药物", "name the drug"),
    Role.TEST: _absent("test", "检验项目", "name the test"),
    Role.DISEASE: _absent("diagnosis", "诊断", "give the diagnosis"),
    Role.FINDING: _absent("finding", "症状或所见", "report"),
    Role.PROCEDURE: _absent("procedure", "检查或操作", "name the procedure"),
    Role.SITE: _absent("site", "部位", "name the site"),
    Role.SIDE: _absent("side", "侧别", "give the side"),
    Role.ROUTE: _absent("route", "给药途径", "give the route"),
    Role.FREQUENCY: _absent("frequency", "频次", "give the frequency"),
    Role.QUALITY: fault(
        "quality", "来源不能证实“{words}”。", "The sources do not bear out “{words}”."
    ),
    Role.ATTESTATION: fault(
        "attestation",
        "来源中没有签名、同意或告知的记录：“{words}”。",
        "The sources record no such signature, consent or explanation: “{words}”.",
    ),
}


def absence_of(token: Token, evidence: Evidence) -> Objection:
    if token.amount and token.amount.unit.dimension:
        for same_figure in evidence.saying(f"#{token.amount.figure}"):
            return Objection(UNIT, token.span, same_figure)
    return Objection(_BY_ROLE.get(token.role, WORD), token.span, _in_its_place(token, evidence))


def _in_its_place(token: Token, evidence: Evidence) -> Token | None:
    """The word of its kind that the sources have among most of the same neighbours, if any."""
    if token.role in (Role.UNKNOWN, Role.WORD, Role.NOUN):
        return None
    owners = {owner.key for owner in token.owners}

    def likeness(theirs: Token) -> tuple[bool, bool, int]:
        is_owned = any(not owners.isdisjoint(owner.keys) for owner in theirs.owners)
        return is_owned, kind_of(theirs) == kind_of(token), len(theirs.company & token.company)

    rivals = [theirs for theirs in evidence.stated if theirs.role is token.role]
    best = max(rivals, key=likeness, default=None)
    return best if best and (len(rivals) == 1 or any(likeness(best)[::2])) else None
