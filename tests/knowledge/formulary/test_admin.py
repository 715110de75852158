from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from governance import sources
from governance.accounts.models import Role
from governance.approval.actions import approve
from knowledge.drugs.context import Known
from knowledge.formulary.models import DrugPolicy, DrugRule, DrugSource
from knowledge.formulary.queries import knowledge_of
from tests import library
from tests.admin_pages import Visitor, errors_of, page_of, text_of
from tests.knowledge.formulary.samples import found, reviewed
from tests.people import hire

RULE = {"kind": "renal_dose", "severity": "contraindicated", "text_zh": "停用。"}
RULE |= {
    "population": "成人",
    "limits": "不含透析",
    "when_0": "egfr",
    "when_1": "<",
    "when_2": "30",
}


@pytest.fixture
def pharmacist(hospital):
    return Visitor(hire(hospital, "pharmacist", Role.PHARMACIST))


def test_a_pharmacist_starts_a_rule_from_a_passage(pharmacist, reviewer, hospital):
    document = library.publish(reviewer, "二甲双胍禁用于 eGFR<30 者。", pmid="12345678")
    passage = document.passages.get()
    start = f"/admin/formulary/drugrule/add/?passage={passage.id}"
    assert start in pharmacist.read(f"/library/documents/{document.id}/")
    form = pharmacist.get(start).context["adminform"].form
    typed = RULE | {name: form[name].value() for name in ("drugs", "reference")}
    assert "not a known drug" in errors_of(pharmacist.post(start, **typed | {"drugs": "二甲双瓜"}))
    assert "Complete each" in errors_of(pharmacist.post(start, **typed | {"when_1": ""}))
    pharmacist.post(start, **typed)
    rule = DrugRule.objects.get()
    assert "not allow" in text_of(pharmacist.post(page_of(rule, "decide"), decision="approve"))
    assert passage.text in Visitor(reviewer).read(page_of(rule))
    approve(rule, by=reviewer)

    knowledge = knowledge_of(hospital.id)
    assert found(knowledge, "格华止", egfr=Known(Decimal(60))) == []
    (finding,) = reviewed(knowledge, "格华止", egfr=Known(Decimal(20))).findings
    cards = sources.cards([*finding.sources, knowledge.sources[0].source], by=reviewer)
    assert (len(cards), sources.superseded(cards)) == (2, {})
    assert "PMID: 12345678" in str(cards[finding.sources[0]].details)
    assert str(passage.id) in cards[finding.sources[0]].url
    again = pharmacist.read(f"/admin/formulary/drugrule/add/?from={rule.id}")
    assert 'name="when_2" value="30"' in again


def test_a_formulary_is_previewed_submitted_and_named_by_the_policy(pharmacist, reviewer, hospital):
    upload = SimpleUploadedFile(
        "目录.csv", "药品名称,剂型\n华法林钠片,\n本院甲药,\n,片剂\n".encode("gbk")
    )
    preview = text_of(pharmacist.post("/admin/formulary/drugsource/add/", files=upload))
    assert all(part in preview for part in ("华法林钠片", "row 4", "no known ingredient: 1"))
    formulary = DrugSource.objects.get(state="draft")
    pharmacist.fill(page_of(formulary), valid_until="2040-01-01")
    approve(formulary := DrugSource.objects.get(), by=reviewer, confirmed=["left_out"])

    stated = {"edition": "2026-1", "valid_until": "2040-01-01", "formulary": formulary.id}
    stated |= {"drugs": "他汀类", "needs_kidney_function": "二甲双胍、达比加群酯"}
    pharmacist.fill("/admin/formulary/drugpolicy/add/", **stated)
    approve(DrugPolicy.objects.get(), by=reviewer)
    policy = knowledge_of(hospital.id).policy
    assert policy.formulary == {"warfarin", "statins"}
    assert (policy.interrupt_from, policy.attention_from) == ("major", "moderate")
    assert [(each.need, len(each.drugs)) for each in policy.requirements] == [
        ("kidney_function", 2)
    ]
    assert sources.cards([policy.source], by=reviewer)[policy.source].title == "2026-1 v1"
    assert 'value="2026-1"' in pharmacist.read("/admin/formulary/drugpolicy/add/")


def test_an_inpatients_creatinine_counts_no_longer_than_another():
    assert DrugPolicy(creatinine_days=7, inpatient_creatinine_days=90).blockers()
    assert not DrugPolicy().blockers()


def test_a_pharmacist_gets_to_nothing_else_in_the_admin(pharmacist):
    assert "/admin/accounts/" not in pharmacist.read("/admin/")
    for path in ("/admin/accounts/user/", "/admin/codes/mapping/export/"):
        assert pharmacist.client.get(path).status_code == 302
