from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agents.runs.queries import run_for
from governance.audit.refusals import Absent
from portal.config.api import caller, parsed
from portal.feedback.models import Objection, Rating, Reason
from portal.feedback.opinions import actions


class DraftSerializer(s.Serializer[Any]):
    patient = s.UUIDField(help_text="Refused unless the run is about this patient.")
    assistant = s.SlugField(default="", help_text="For a team's run; by default, its lead.")


class NewRatingSerializer(DraftSerializer):
    rating = s.ChoiceField(Rating.Value.choices)


class NewObjectionSerializer(DraftSerializer):
    reason = s.ChoiceField(Reason.choices)
    comment = s.CharField(default="", allow_blank=True, help_text="Needed for `other`.")


class NewDisagreementSerializer(NewObjectionSerializer):
    field = s.CharField(default="", help_text="The paragraph, unless a sentence is given.")
    sentence = s.UUIDField(default=None)

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        if not (asked["field"] or asked["sentence"]):
            raise s.ValidationError("Give a `field` or a `sentence`.")
        return asked


class RatingSerializer(s.Serializer[Rating]):
    assistant = s.CharField(source="skill.slug")
    rating = s.ChoiceField(Rating.Value.choices, source="value")


class ObjectionSerializer(s.ModelSerializer[Objection]):
    assistant = s.CharField(source="skill.slug")

    class Meta:
        model = Objection
        fields = ("id", "assistant", "field", "sentence", "reason", "comment", "at")


class Ratings(APIView):
    @extend_schema(request=NewRatingSerializer, responses={201: RatingSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Rate a draft, in place of your earlier rating."""
        asked = parsed(NewRatingSerializer, request)
        value, patient_id = asked.pop("rating"), asked.pop("patient")
        rating = actions.rate(id, value, patient_id=patient_id, by=caller(request), **asked)
        return Response(RatingSerializer(rating).data, status=201)


class Vetoes(APIView):
    @extend_schema(request=NewObjectionSerializer, responses={201: ObjectionSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Reject a whole draft."""
        return _objected(id, parsed(NewObjectionSerializer, request), request)


class Disagreements(APIView):
    @extend_schema(request=NewDisagreementSerializer, responses={201: ObjectionSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Disagree with a paragraph or a sentence."""
        return _objected(id, parsed(NewDisagreementSerializer, request), request)


class OneObjection(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, objection: UUID) -> Response:
        """Withdraw your own veto or disagreement."""
        by = caller(request)
        if (patient_id := run_for(id, by=by).grant.patient_id) is None:
            raise Absent
        actions.withdraw(id, objection, patient_id=patient_id, by=by)
        return Response(status=204)


def _objected(run_id: UUID, asked: dict[str, Any], request: Request) -> Response:
    patient_id = asked.pop("patient")
    objection = actions.object_to(run_id, patient_id=patient_id, by=caller(request), **asked)
    return Response(ObjectionSerializer(objection).data, status=201)
