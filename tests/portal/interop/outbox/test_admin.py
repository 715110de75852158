from uuid import uuid4

from governance.access.listing import Newest
from portal.interop.models import Line
from portal.interop.outbox.models import Kind, Letter, State
from tests.admin_pages import Visitor

OUTBOX = "/admin/interop_outbox/letter/"


def test_only_the_newest_are_counted_and_selected(it, monkeypatch):
    monkeypatch.setattr(Newest, "most", 3)
    line = Line.objects.create(organisation=it.organisation, slug="emr")
    letters = [line.letters.create(kind=Kind.RUN, thread=uuid4(), number=0) for _ in range(5)]
    assert "Only the newest 3 are listed" in Visitor(it).read(OUTBOX)
    chosen = {"_selected_action": letters[-1].id, "select_across": 1}
    Visitor(it).post(OUTBOX, action="discard_selected", **chosen)
    assert set(Letter.objects.filter(state=State.WAITING)) == set(letters[:2])
    assert "Only the newest" not in Visitor(it).read(f"{OUTBOX}?state__exact=waiting")


def test_the_front_page_counts_what_was_refused(it, outsider):
    assert "refused" not in Visitor(it).read("/admin/")
    for organisation in (it.organisation, outsider.organisation):
        line = Line.objects.create(organisation=organisation, slug="emr")
        for state in State:
            line.letters.create(kind=Kind.SIGNED, thread=uuid4(), number=1, state=state)
    assert "Messages that another system refused: 1" in Visitor(it).read("/admin/")
