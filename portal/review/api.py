from dataclasses import asdict
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agents.catalog.queries import lineup_of_assistant, lineup_of_team, published
from agents.checking.checker import (
    MAX_CLAIM_LENGTH,
    MAX_SOURCES,
    MAX_SOURCES_LENGTH,
    Verdict,
    check,
)
from agents.runs.actions import answer, cancel, request_run, try_again
from agents.runs.models import Run
from agents.runs.queries import run_for
from governance.access.rights import Right, patient_for
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent
from governance.sources import Source
from knowledge.text.sentences import language_of
from portal.config.api import caller, parsed
from portal.review import serializers
from portal.review.evidence import open_sources

KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any text. Sent again with the same request, it gets the same run.",
)


class Assistants(generics.ListAPIView[Any]):
    """The assistants that are approved in the caller's hospital."""

    serializer_class = serializers.AssistantSerializer

    def get_queryset(self) -> Any:
        return [
            {
                "slug": skill.slug,
                "team": team.slug,
                "title": skill.assistant.title[active_language()],
                "needs_patient": skill.assistant.needs_patient,
                "skill_version": skill.number,
                "variants": [each.name for each in skill.assistant.variants],
                "takes_dictation": skill.assistant.takes_dictation,
                "tools": sorted({read.tool for read in skill.assistant.scope}),
            }
            for team, skill in published(caller(self.request))
        ]


class Runs(APIView):
    @extend_schema(
        request=serializers.NewRunSerializer,
        parameters=[KEY],
        responses={202: serializers.RunSerializer},
    )
    def post(self, request: Request) -> Response:
        """Ask an assistant or a whole team for a draft."""
        asked, by = parsed(serializers.NewRunSerializer, request), caller(request)
        if asked["patient"]:  # First, so that an outsider learns nothing from any other refusal.
            patient_for(asked["patient"], Right.ASSIST, by=by)
        run = request_run(
            lineup_of_team(asked["team"], by=by)
            if "team" in asked
            else lineup_of_assistant(asked["assistant"], by=by),
            patient_id=asked["patient"],
            encounter_id=asked["encounter"],
            request=asked["request"],
            variant=asked["variant"],
            language=asked["language"],
            key=request.headers.get(KEY.name, ""),
            joins=True,
            by=by,
        )
        return _accepted(run, by)


class Attempts(APIView):
    @extend_schema(request=None, parameters=[KEY], responses={202: serializers.RunSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Try again: a new run of the same request, whose `attempt_of` is this one."""
        by = caller(request)
        return _accepted(try_again(id, key=request.headers.get(KEY.name, ""), by=by), by)


class Answer(APIView):
    @extend_schema(
        request=serializers.RunAnswerSerializer, responses={202: serializers.RunSerializer}
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Answer a run in `needs_input`. With an empty body, it goes on without an answer."""
        by = caller(request)
        run_for(id, by=by)  # First, so that an outsider learns nothing from any other refusal.
        given = parsed(serializers.RunAnswerSerializer, request)
        return _accepted(answer(id, given["text"], answers=given["answers"], by=by), by)


class Cancel(APIView):
    @extend_schema(request=None, responses=serializers.RunSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Stop a run and leave nothing to adopt. One that has already ended gets 409."""
        run_for(id, by=caller(request))  # The reply holds the request, which may be patient text.
        return Response(serializers.RunSerializer(cancel(id, by=caller(request))).data)


def _accepted(run: Run, by: User) -> Response:
    if run.fence:  # A repeated request has found an earlier run, whose draft is read as ever.
        run = run_for(run.id, by=by)
        audit.record_read(Act.RUN_READ, run, by=by, patient_id=run.grant.patient_id)
    return Response(serializers.RunSerializer(run).data, status=202)


class OneRun(APIView):
    @extend_schema(responses=serializers.RunSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A run's state, and its candidate as far as it has got."""
        run = run_for(id, by=caller(request))
        audit.record_read(Act.RUN_READ, run, by=caller(request), patient_id=run.grant.patient_id)
        return Response(serializers.RunSerializer(run).data)


class OneSource(APIView):
    @extend_schema(responses=serializers.CardSerializer)
    def get(self, request: Request, kind: str, id: str, version: int) -> Response:
        """The exact version of a source that a sentence cites."""
        opened = open_sources([Source(kind, id, version)], by=caller(request))
        if not opened:
            raise Absent
        return Response(serializers.CardSerializer(opened[0]).data)


class ClaimSerializer(serializers.Serializer):
    claim = s.CharField(max_length=MAX_CLAIM_LENGTH)
    sources = s.ListField(child=s.CharField(allow_blank=True), max_length=MAX_SOURCES)

    def validate_sources(self, sources: list[str]) -> list[str]:
        if sum(map(len, sources)) > MAX_SOURCES_LENGTH:
            raise s.ValidationError(f"The sources may hold {MAX_SOURCES_LENGTH} characters in all.")
        return sources


class ReasonSerializer(serializers.Serializer):
    code = s.CharField()
    text = s.CharField()
    span = s.ListField(child=s.IntegerField(), allow_null=True, help_text="In the claim.")
    source = s.IntegerField(allow_null=True, help_text="The one that says otherwise, from 0.")  # type: ignore[assignment]
    source_span = s.ListField(child=s.IntegerField(), allow_null=True)


class JudgementSerializer(serializers.Serializer):
    verdict = s.ChoiceField([verdict.value for verdict in Verdict])
    reasons = s.ListField(child=s.CharField())
    objections = ReasonSerializer(many=True, help_text="The reasons, with the words at issue.")


class ClaimChecks(APIView):
    @extend_schema(request=ClaimSerializer, responses=JudgementSerializer)
    def post(self, request: Request) -> Response:
        """Compare a claim with its sources, by the checker that runs use. Nothing is stored."""
        asked = parsed(ClaimSerializer, request)
        judged = check(asked["claim"], asked["sources"], language=language_of(asked["claim"]))
        reasons = [reason.text for reason in judged.reasons]
        objections = [asdict(reason) for reason in judged.reasons]
        return Response({"verdict": judged.verdict, "reasons": reasons, "objections": objections})
