"""A pharmacist's decision, with the findings and the gaps that it was made on."""

from collections.abc import Iterator

from django.utils import translation
from django.utils.translation import gettext as _

from governance.accounts.languages import LOCALES, active_language
from knowledge.facts import Language
from portal.interop.outbox.fhir.names import OURS, coded, ours, product
from portal.interop.outbox.fhir.papers import Paper, Share, Signing
from portal.pharmacy.categories import category
from portal.pharmacy.models import Step


def paper_of(step: Step) -> Paper:
    assert step.by  # Only a pharmacist passes or returns.
    prescription = step.prescription
    patient, stay = prescription.patient, prescription.encounter
    language: Language = active_language()
    if patient:
        language = "zh" if patient.language == "zh" else "en"
    with translation.override(LOCALES[language]):
        title, decision = _("Pharmacist's decision"), str(step.get_move_display())
        text = "\n\n".join(f"{head}:\n{body}" for head, body in _sections(step, language) if body)
        checked = _("Checked against the approved drug rules. No model took part.")
    rules = (version.source for version in prescription.review.versions)
    found = (source for finding in prescription.review.findings for source in finding.sources)
    is_theirs = stay and not stay.is_withdrawn and stay.patient_id == prescription.patient_id
    return Paper(
        of=prescription,
        organisation=prescription.organisation,
        patient=patient,
        encounter=stay if is_theirs else None,
        type=coded(f"{OURS}:document-type", "prescription-review", text=title),
        title=title,
        language=language,
        text=text,
        at=step.at,
        status="final",
        authors=[step.by],
        signings=[Signing(step.by, step.at)],
        shares=[Share(product(), "code", checked)],
        sources=list(dict.fromkeys(filter(None, (*prescription.sources, *rules, *found)))),
        events=[coded(f"{OURS}:decision", step.move, text=decision)],
        related=[
            ours("prescription-review", prescription.id),
            {"identifier": {"value": prescription.reference}},
        ],
    )


def _sections(step: Step, language: Language) -> Iterator[tuple[str, str]]:
    prescription, review = step.prescription, step.prescription.review
    yield _("Decision"), str(step.get_move_display())
    yield _("Reason given"), step.reason
    yield _("Faults"), "\n".join(category(code)[language] for code in step.about)
    yield _("Prescription number"), prescription.reference
    yield _("Drugs"), "\n".join(prescription.drugs)
    yield _("Findings"), "\n".join(finding.text[language] for finding in review.findings)
    yield _("Not checked"), "\n".join(gap.text[language] for gap in review.gaps)
