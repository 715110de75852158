"""One version of a document, with who and what wrote it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils import translation
from django.utils.translation import gettext as _

from agents.checking.checker import Verdict
from governance.accounts.languages import LOCALES
from governance.gateway.models import Deployment, ModelCall
from portal.chart.fhir.documents import LOINC
from portal.documents.models import Line, Version
from portal.documents.queries import lines_of, versions_of
from portal.interop.outbox.fhir.names import coded, ours, product
from portal.interop.outbox.fhir.papers import Paper, Share, Signing
from portal.interop.outbox.models import Kind, Letter, Refused

CODES = {category: code for code, category in reversed(LOINC.items())}  # The first of each.


def paper_of(version: Version, letter: Letter) -> Paper:
    """As it stood when the letter was written, though it may have been signed since."""
    document, is_signed = version.document, letter.kind == Kind.SIGNED
    if document.is_misfiled:
        raise Refused(_("This encounter has been withdrawn or moved to another patient."))
    history = [each for each in versions_of(document) if each.number <= version.number]
    lines = lines_of(version)
    cited = (source for line in lines if line.origin for source in line.origin.sources)
    status = "amended" if any(earlier.is_signed for earlier in history[1:]) else "final"
    with translation.override(LOCALES[document.language]):
        shares = list(_shares(lines))
    code = CODES.get(document.category)
    return Paper(
        of=version,
        organisation=document.organisation,
        patient=document.patient,
        encounter=document.encounter,
        type=coded("http://loinc.org", *filter(None, [code]), text=document.title),
        title=document.title,
        language=document.language,
        text=text_of(version),
        at=version.signature.signed_at if is_signed else letter.posted_at,
        status=status if is_signed else "preliminary",
        authors=list(dict.fromkeys(each.author for each in reversed(history))),
        signings=list(_signings(version, is_signed=is_signed)),
        shares=shares,
        sources=list(dict.fromkeys(replace(source, span=None) for source in cited)),
        reason=version.amendment,
    )


def text_of(version: Version) -> str:
    return "\n\n".join(f"{s['title']}:\n{s['text']}" for s in version.printed_sections)


def _signings(version: Version, *, is_signed: bool) -> Iterator[Signing]:
    if trainee := getattr(version, "trainee_signature", None):
        yield Signing(trainee.signer, trainee.signed_at)
    if is_signed:
        yield Signing(version.signature.signer, version.signature.signed_at, bool(trainee))


def _shares(lines: Sequence[Line]) -> Iterator[Share]:
    """A sentence belongs to the call that wrote it, which may have been a fallback's."""
    origins = [(line, line.origin) for line in lines if line.origin]
    calls = ModelCall.objects.filter(step_id__in={origin.step_id for _line, origin in origins})
    answered = calls.exclude(reply="").values_list("step_id", "round", "deployment")
    writers = {(step, round_): model for step, round_, model in answered}
    firsts = {step: model for (step, _round), model in reversed(writers.items())}
    by_code, by_model = [], defaultdict(list)
    for line, origin in origins:
        if origin.verdict == Verdict.FROM_RECORD:
            by_code.append(line)
        else:
            model = writers.get((origin.step_id, origin.round)) or firsts.get(origin.step_id)
            by_model[model].append(line)
    if by_code:
        yield Share(product(), "code", _count(by_code, lines))
    deployments = Deployment.objects.in_bulk([model for model in by_model if model])
    for model, its in by_model.items():
        device = {"type": "Device", "display": _("Model")}
        if deployment := deployments.get(model):
            device = ours("deployment", deployment, type_="Device", display=deployment.model)
        yield Share(device, "model", _count(its, lines))


def _count(some: Sequence[Line], lines: Sequence[Line]) -> str:
    counts = {"some": len(some), "all": len(lines), "edited": sum(line.edited for line in some)}
    return _("Sentences drafted: %(some)d of %(all)d. Edited by a clinician: %(edited)d.") % counts
