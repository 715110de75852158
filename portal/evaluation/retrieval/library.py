"""A made-up hospital whose library is a corpus, stored and approved as any document is."""

from collections.abc import Iterable, Iterator
from itertools import islice
from uuid import UUID, uuid4

from governance.accounts.models import Organisation, Role, User
from governance.approval import actions as approval
from governance.gateway.models import Deployment
from knowledge.formats.values import Piece
from knowledge.library.models import Document, Passage, Reading
from knowledge.library.storing import store_passages, wording
from portal.evaluation.retrieval.sets import Item
from portal.launcher import encoders

PER_DOCUMENT = 100  # Passages: a guideline of 20 to 30 pages.


def headings_of(item: Item) -> tuple[str, ...]:
    return (item.title,) if item.title else ()


def wording_of(item: Item) -> str:
    return wording(headings_of(item), item.text)


def in_documents(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while some := list(islice(rest, PER_DOCUMENT)):
        yield some


class Library:
    """Its passages have rows, which count from 0 in the order in which they were added."""

    def __init__(self, organisation: Organisation | None = None) -> None:
        self.organisation = organisation or Organisation.objects.create(slug=uuid4().hex, name="-")
        self.doctor, self.reviewer = self._hire(Role.DOCTOR), self._hire(Role.REVIEWER)
        self.size = 0

    def take_local_model(self) -> Deployment | None:
        """None where this machine wants none. Raises `CommandError` where it cannot be had."""
        if deployment := encoders.propose(self.organisation):
            approval.approve(deployment, by=self.reviewer)
        return deployment

    def propose(self, items: list[Item], **details: str) -> Document:
        """One passage for each item. The title has no word, so it helps no question."""
        draft = Document(slug=str(self.size), title="-", reading=Reading.TEXT, **details)
        document = approval.save_draft(draft, by=self.organisation)
        store_passages(document, [Piece(text=i.text, headings=headings_of(i)) for i in items])
        approval.submit(document, by=self.organisation)
        self.size += len(items)
        return document

    def approve(self, document: Document) -> None:
        approval.approve(document, by=self.reviewer)

    def _hire(self, role: Role) -> User:
        return User.objects.create_user(uuid4().hex, organisation=self.organisation, roles=[role])


def digests_of(document: Document) -> list[UUID]:
    return list(document.passages.values_list("digest", flat=True))


def row_of(passage: Passage) -> int:
    return int(passage.document.slug) + passage.number
