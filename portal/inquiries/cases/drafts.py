"""What is no part of the record: runs, and how each version of a document was put together."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from agents.runs.models import Citation, PassageRead, Run, Sentence
from agents.tools.models import Result
from governance.gateway.models import ModelCall
from portal.compliance.replay import replay
from portal.documents.models import Document, Version
from portal.inquiries.cases.files import ASSISTANTS, File, columns, data, readable
from portal.inquiries.models import Seal
from portal.inquiries.queries import signatures_of


def runs_about(seal: Seal) -> QuerySet[Run]:
    runs = Run.objects.filter(grant__patient=seal.case.patient_id).order_by("created_at")
    return runs.select_related("grant__operator", "team")


def files_of_run(run: Run, seal: Seal) -> Iterator[File]:
    folder, steps = f"{ASSISTANTS}/runs/{run.id}", replay(run)
    calls = [exchange.call for step in steps for exchange in step.exchanges]
    read = PassageRead.objects.filter(step__run=run).select_related("passage__document")
    ledger = {
        "run": columns(run),
        "grant": columns(run.grant),
        "team": run.team and columns(run.team),
        "skills": list(map(columns, dict.fromkeys(each.step.skill for each in steps))),
        "steps": [columns(each.step) for each in steps],
        "tool_calls": list(run.grant.tool_calls.values()),
        "passages_read": [columns(r.passage) | {"document": str(r.passage.document)} for r in read],
        "disclosures": list(run.grant.disclosures.values()),
        "model_calls": [_call(call) for call in calls],
        "sentences": list(
            Sentence.objects.filter(step__run=run).order_by("step", "number").values()
        ),
        "citations": list(Citation.objects.filter(sentence__step__run=run).values()),
    }
    yield data(f"{folder}/run", ledger)
    for call in calls:
        yield data(f"{folder}/{call.id}.request", call.request)
        yield f"{folder}/{call.id}.reply.txt", call.reply.encode()
    yield from readable(f"{folder}/run", "run", lambda: {"seal": seal, "run": run, "steps": steps})


def files(seal: Seal) -> Iterator[File]:
    """Every version, signed or not, with the origin of each sentence."""
    patient_id = seal.case.patient_id
    versions = (
        Version.objects.filter(document__in=Document.objects.filter(patient=patient_id))
        .select_related("document", "author", "signature__signer", "trainee_signature__signer")
        .prefetch_related("lines")
        .order_by("document__created_at", "number")
    )
    for version in versions:
        whole = columns(version) | {
            "document": columns(version.document),
            "lines": list(map(columns, version.lines.all())),
            "signatures": list(map(columns, signatures_of(version))),
        }
        yield data(f"{ASSISTANTS}/documents/{version.document_id}-v{version.number}", whole)
    results = Result.objects.filter(patient=patient_id).order_by("id")
    yield data(f"{ASSISTANTS}/plug-in-results", list(results.values()))
    context = {"seal": seal, "runs": runs_about(seal), "versions": versions}
    yield from readable(f"{ASSISTANTS}/drafts", "drafts", lambda: context)


def _call(call: ModelCall) -> dict[str, Any]:
    """Its request and its reply are files of their own."""
    named = {"deployment": str(call.deployment), "model": call.deployment.model}
    return {k: v for k, v in columns(call).items() if k not in ("request", "reply")} | named
