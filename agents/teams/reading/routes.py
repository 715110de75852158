"""Whether a medicine treats only the place where it is put."""

import re

from knowledge.facts import Fact
from knowledge.text.folding import fold

_LOCAL = re.compile(
    r"眼|滴[鼻耳]|鼻喷|喷鼻|外用|膏|凝胶|贴|雾化|吸入|ophth|topical|cream|ointment|nebul|inhal"
    r"|nasal(?! (?:feed|tube|gastr))|\b(?:eyes?|otic|gel|nebs?|ih|tp)\b"
)


def is_local(medicine: Fact) -> bool:
    """Put on the skin, in an eye, an ear or the nose, or breathed in."""
    return _LOCAL.search(fold(f"{medicine.name} {medicine.route}")) is not None
