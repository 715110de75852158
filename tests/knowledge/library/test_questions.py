"""The starter library, the real embedding model, and model-labelled questions."""

import csv
from collections import defaultdict
from pathlib import Path

from governance.approval.actions import approve
from knowledge.library import starter
from knowledge.library.index.upkeep import catch_up
from knowledge.library.models import Document
from knowledge.library.search import Filters, search
from tests.library import publish


def is_answered(row, doctor):
    """By one of the first three results; or, where nothing answers it, by saying so."""
    filters = Filters(languages=tuple((row["languages"] or "").split()))
    hits = search(row["question"], by=doctor, filters=filters, limit=10).hits
    found = {hit.passage.document.slug for hit in hits[:3]}
    return bool(found & set(row["slugs"].split())) if row["slugs"] else not hits


def test_questions_as_doctors_type_them(hospital, reviewer, doctor, local_embedder):
    starter.load(hospital)
    for document in Document.objects.all():
        approve(document, by=reviewer)
    catch_up(hospital.id)
    answered = defaultdict(list)
    with (Path(__file__).parent / "starter_questions.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            answered[row["split"], row["kind"]].append(is_answered(row, doctor))
    print({kind: f"{sum(rights)}/{len(rights)}" for kind, rights in sorted(answered.items())})
    for kind, rights in answered.items():
        assert sum(rights) >= 0.75 * len(rights), kind


def test_meaning_alone_crosses_languages(reviewer, doctor, local_embedder):
    publish(reviewer, washing := "Wash your hands before you touch a patient.", "Lock the door.")
    publish(reviewer, "病人应当按时吃饭。", falls := "床栏拉起可以防止老人夜间跌倒。")
    catch_up(reviewer.organisation_id)
    for question, answer in (
        ("接触病人之前请洗手", washing),
        ("stop old people falling at night", falls),
    ):
        assert search(question, by=doctor).hits[0].passage.text == answer
    assert not search("?", by=doctor).by_meaning


def test_another_drugs_answer_does_not_cover_the_question(reviewer, doctor):
    publish(reviewer, "In severe renal impairment, reduce the dose of dabigatran. Avoid NSAIDs.")
    results = search("methotrexate dose in severe renal impairment", by=doctor)
    assert (len(results.hits), len(results.nearest)) == (0, 1)
    assert search("Pradaxa dose in severe renal impairment", by=doctor).hits
    assert search("avoid ibuprofen in severe renal impairment", by=doctor).hits


def test_by_words_alone_another_diseases_answer_does_not_cover_the_question(reviewer, doctor):
    publish(reviewer, "急性肾损伤的诊断标准和分期：按肌酐分为三期。", "皮肌炎的诊断标准见下。")
    for disease in ("肺癌", "戈谢病", "戈謝病"):
        results = search(f"{disease}的诊断标准和分期", by=doctor)
        assert (results.hits, bool(results.nearest)) == ([], True)
    for disease in ("急性肾损伤", "AKI", "皮肌炎"):
        assert search(f"{disease}的诊断标准和分期", by=doctor).hits


def test_words_that_fit_any_illness_do_not_cover_the_question(reviewer, doctor):
    publish(reviewer, "急性冠脉综合征的治疗。Treatment of coronary syndrome lasts 3 months.")
    for question in ("努南综合征的治疗", "Noonan syndrome treatment for 3 months"):
        assert not search(question, by=doctor).hits
    assert search("冠脉综合征的治疗", by=doctor).hits
