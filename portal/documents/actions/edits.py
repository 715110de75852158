from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from governance.audit.refusals import Invalid
from portal.documents.models import WorkingCopy

LONGEST_SECTION = 50_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit:
    """What is in the editor. A section that `texts` does not name stays as it was."""

    base: int  # The version that the clinician started from; 0 for none.
    texts: Mapping[str, str]
    reasons: Mapping[str, str] = field(default_factory=dict)  # By the key of a hold.
    amendment: str = ""
    is_new: bool = False  # Not to go on with the note that they have left unsigned.
    copy: UUID | None = None  # The working copy that it goes on from, and at which turn.
    turn: int = 0

    @staticmethod
    def of(copy: WorkingCopy) -> "Edit":
        return Edit(
            base=copy.base, texts=copy.texts, amendment=copy.amendment, copy=copy.id, turn=copy.turn
        )

    def copy_among(self, copies: QuerySet[WorkingCopy]) -> QuerySet[WorkingCopy]:
        """Its own, unless another window has written there since."""
        return copies.filter(id=self.copy, turn=self.turn) if self.copy else copies.none()


def require_room(texts: Mapping[str, str]) -> None:
    if any(len(text) > LONGEST_SECTION for text in texts.values()):
        raise Invalid(_("A section may hold %d characters.") % LONGEST_SECTION, code="too_long")
