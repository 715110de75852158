from governance.approval.models import State
from knowledge.relations.models import DocumentLink, LinkSet
from tests.admin_pages import Visitor, page_of, text_of
from tests.knowledge.relations.test_suggesting import label
from tests.library import publish
from tests.people import hire

SETS, LINKS = "/admin/relations/linkset/", "/admin/relations/documentlink/"


def own(**fields):
    return {"form-TOTAL_FORMS": 5, "form-INITIAL_FORMS": 0} | {
        f"form-0-{name}": value for name, value in fields.items()
    }


def test_staff_trim_and_add_and_the_reviewer_approves_them_together(it, reviewer):
    document = publish(reviewer, *label(), title="华法林")
    staff, form = Visitor(it), f"{SETS}add/?document={document.id}"
    assert "华法林 v1" in staff.read(f"{SETS}add/")
    assert 'value="0 warfarin dose" checked' in staff.read(form)

    added = {"number": 5, "aspect": "monitoring"}
    again = text_of(staff.post(form, link="3 inr monitoring", **own(concept="钾肥", **added)))
    assert "“钾肥” is not the name of one" in again
    assert 'value="3 inr monitoring" checked' in again
    assert 'value="0 warfarin dose" checked' not in again
    assert "has no passage 9" in text_of(
        staff.post(form, **own(concept="钾", **added | {"number": 9}))
    )

    staff.post(form, link=["3 inr monitoring", "never offered"], **own(concept="血鉀", **added))
    link_set = LinkSet.objects.get()
    assert [link.concept for link in link_set.links.all()] == ["inr", "potassium"]
    judge = Visitor(reviewer)
    page = judge.read(page_of(link_set))
    assert page.index("应定期监测INR") < page.index("INR: Monitoring") < page.index("后监测血钾")
    judge.post(page_of(link_set, "decide"), decision="approve")
    assert "Approved" in judge.read(f"{SETS}?q=华法林")

    staff.post(f"{SETS}add/?from={link_set.id}", link="3 inr monitoring", **own())
    page = judge.read(page_of(LinkSet.objects.get(state=State.IN_REVIEW)))
    assert "<del>potassium: Monitoring</del>" in page


def test_superseding_from_the_admin(it, reviewer):
    old, new = publish(reviewer, "Old words.", title="A"), publish(reviewer, "New.", title="B")
    form = f"{LINKS}add/?document={new.id}&bearing=supersedes&other={old.id}"
    anchors = {"passage": new.passages.get().id, "other_passage": old.passages.get().id}
    staff, judge = Visitor(it), Visitor(reviewer)
    staff.post(form, **anchors)
    assert "already in force or in review" in text_of(staff.post(form, **anchors))
    link = DocumentLink.objects.get()
    page = judge.read(page_of(link))
    assert "Old words." in page
    assert "“A v1” is to be retired" in page
    judge.post(page_of(link, "decide"), decision="approve", confirmed="retires")
    old.refresh_from_db()
    assert old.state == State.RETIRED
    assert "“B v1” supersedes “A v1”" in judge.read(LINKS)


def test_only_our_own_staff_reach_a_documents_words(reviewer, outsider):
    form = f"{SETS}add/?document={publish(reviewer, *label(), title='华法林').id}"
    assert Visitor(reviewer).get(form).status_code == 403
    theirs = Visitor(hire(outsider.organisation, "x", "it"))
    assert "华法林" not in theirs.read(form)
    assert "errorlist" in theirs.read(f"{SETS}add/?document=nonsense")
    assert theirs.get(f"{SETS}add/?from=nonsense").status_code == 404


def test_older_documents_are_found_by_a_word_of_each_title(it, reviewer, monkeypatch):
    monkeypatch.setattr("knowledge.relations.forms.MOST_OFFERED", 2)
    titles = ["华法林", "Digoxin", "胺碘酮"]
    for title in titles:
        publish(reviewer, f"{title} 每日一次。", title=title)

    def offered(query):
        page = Visitor(it).read(f"{LINKS}add/{query}")
        return [title for title in titles if f"{title} v1" in page], 'role="search"' in page

    assert offered("") == (["Digoxin", "胺碘酮"], True)
    assert offered("?q=法林 DIGO%00") == (["华法林", "Digoxin"], True)
