from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from governance.access.rights import Right
from governance.accounts.languages import active_language
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.config.api import caller, parsed
from portal.config.parsers import JSONParser
from portal.plans import actions, queries
from portal.plans.doing import Deed, do
from portal.plans.models import Plan
from portal.plans.standing import Line, standing_of
from portal.signin.api import in_scope
from portal.signin.models import Scope


class NewPlanSerializer(s.Serializer[Any]):
    definition = s.SlugField()
    patient = s.UUIDField()
    encounter = s.UUIDField()
    goal = s.CharField(default="", allow_blank=True)


class DeedSerializer(s.Serializer[Any]):
    deed = s.ChoiceField([each.value for each in Deed])
    part = s.CharField(default="", help_text="The id of a thing, a condition or a step.")
    words = s.CharField(default="", allow_blank=True, help_text="A value, a remark or a reason.")
    seen = s.DictField(child=s.CharField(), default=dict, help_text="The plan's `digests`.")
    files = s.ListField(child=s.FileField(), default=list)
    model = s.CharField(default="", help_text="The model that made the thing, if one did.")


class PartSerializer(s.Serializer[Line]):
    id = s.CharField(source="part.id")
    title = s.SerializerMethodField()
    supplier = s.CharField(source="part.supplier")
    truth = s.SerializerMethodField(help_text="`met`, `unmet` or `unknown`.")
    why = s.CharField()
    words = s.CharField()

    def get_title(self, line: Line) -> str:
        return line.part.title[active_language()]

    def get_truth(self, line: Line) -> str:
        return line.truth.name.lower()


class PlanSerializer(s.Serializer[Any]):
    id = s.UUIDField()
    state = s.CharField(help_text="`open`, `reached` or `cancelled`.")
    digests = s.DictField(child=s.CharField(), help_text="Of each thing's present version.")
    missing = PartSerializer(
        many=True, required=False, help_text="This needs `read`, as the next two do."
    )
    next_steps = PartSerializer(many=True, required=False)
    steps = PartSerializer(many=True, required=False)


def _shown(plan: Plan, request: Request, status: int = 200) -> Response:
    standing = standing_of(plan)
    shown = {"id": plan.id, "state": plan.state, "digests": standing.digests}
    if in_scope(request, Scope.READ):
        audit.record_read(Act.PLAN_READ, plan, by=caller(request), patient_id=plan.patient_id)
        missing = [line for line, _ in standing.missing]
        shown |= {"missing": missing, "next_steps": standing.next_steps, "steps": standing.steps}
    return Response(PlanSerializer(shown).data, status=status)


class Plans(APIView):
    @extend_schema(request=NewPlanSerializer, responses={201: PlanSerializer})
    def post(self, request: Request) -> Response:
        """Start a plan, or find the one of this definition that is open for the encounter."""
        body = parsed(NewPlanSerializer, request)
        about = {"patient_id": body["patient"], "encounter_id": body["encounter"]}
        plan = actions.start(body["definition"], **about, goal=body["goal"], by=caller(request))
        return _shown(actions.recheck(plan.id), request, 201)


class OnePlan(APIView):
    @extend_schema(responses=PlanSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """What is missing, who can supply it, and what can be done now."""
        return _shown(actions.recheck(queries.plan_for(id, by=caller(request)).id), request)


class Deeds(APIView):
    parser_classes = [JSONParser, MultiPartParser]

    @extend_schema(request=DeedSerializer, responses=PlanSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Supply a thing, give one's word on a condition, or take, settle or reopen a step."""
        queries.plan_for(id, Right.PLAN, by=caller(request))
        body = parsed(DeedSerializer, request)
        return _shown(do(id, Deed(body.pop("deed")), **body, by=caller(request)), request)
