from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent
from portal.config.api import caller, parsed
from portal.documents import actions, queries
from portal.documents.models import Line, Version
from portal.documents.printing.files import FILES, response_with
from portal.signin.api import in_scope
from portal.signin.models import Scope


class EditSerializer(s.Serializer[Any]):
    base = s.IntegerField(min_value=0, help_text="The version that you started from; 0 for none.")
    texts = s.DictField(child=s.CharField(allow_blank=True), help_text="By field.")
    reasons = s.DictField(
        child=s.CharField(), default=dict, help_text="By the key of each hold in a 409 reply."
    )
    amendment = s.CharField(default="", allow_blank=True, help_text="Needed once it is signed.")


class AdoptionSerializer(EditSerializer):
    patient = s.UUIDField(help_text="Refused unless the run is about this patient.")
    assistant = s.SlugField(default=None, help_text="For a team's run; by default, its lead.")
    is_new = s.BooleanField(
        default=False, help_text="Begin another note, though you have one of this kind unsigned."
    )


class SignatureSerializer(s.Serializer[Any]):
    version = s.IntegerField(help_text="Refused unless this is still the newest.")
    seen = s.CharField(default="", help_text="From a 409 reply that lists `arrivals`.")
    despite_faults = s.BooleanField(
        default=False, help_text="After a 409 reply that lists `faults`."
    )


class SectionSerializer(s.Serializer[Any]):
    field = s.CharField()
    title = s.CharField()
    text = s.CharField()


class LineSerializer(s.ModelSerializer[Line]):
    class Meta:
        model = Line
        fields = ("field", "text", "origin", "edited", "reasons")


class VersionSerializer(s.ModelSerializer[Version]):
    patient = s.UUIDField(source="document.patient_id")
    kind = s.CharField(source="document.kind")
    category = s.CharField(source="document.category")
    author = s.CharField(source="author.username")
    signer = s.CharField(
        source="signature.signer.username",
        allow_null=True,
        default=None,
        help_text="Null until it is signed. For a trainee's version, who countersigned it.",
    )
    trainee = s.CharField(
        source="trainee_signature.signer.username",
        allow_null=True,
        default=None,
        help_text="The trainee who has signed it, if one has.",
    )
    awaits_countersignature = s.BooleanField()
    sections = SectionSerializer(many=True, help_text="The text needs a token with `read`.")
    lines = s.SerializerMethodField(help_text="Each sentence, and the drafted one it came from.")

    class Meta:
        model = Version
        fields = (
            *("document", "patient", "kind", "category", "number", "author", "created_at"),
            *(
                "signer",
                "trainee",
                "awaits_countersignature",
                "run",
                "amendment",
                "sections",
                "lines",
            ),
        )

    @extend_schema_field(LineSerializer(many=True))
    def get_lines(self, version: Version) -> Any:
        return LineSerializer(version.lines.all(), many=True).data


class AwaitingSerializer(VersionSerializer):
    class Meta:
        model = Version
        fields = ("document", "patient", "kind", "number", "trainee")


def _shown(version: Version, request: Request, status: int = 200) -> Response:
    patient_id = version.document.patient_id
    shown = dict(VersionSerializer(version).data)
    if in_scope(request, Scope.READ):
        audit.record(Act.DOCUMENT_READ, version, by=caller(request), patient_id=patient_id)
    else:
        del shown["sections"], shown["lines"], shown["amendment"]
    return Response(shown, status=status)


class Adoptions(APIView):
    @extend_schema(request=AdoptionSerializer, responses={201: VersionSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Save text taken from a run's candidate as a new version of its document."""
        body = parsed(AdoptionSerializer, request)
        patient_id, assistant = body.pop("patient"), body.pop("assistant")
        version = actions.adopt(
            id, actions.Edit(**body), patient_id=patient_id, assistant=assistant, by=caller(request)
        )
        return _shown(version, request, 201)


class OneDocument(APIView):
    @extend_schema(responses=VersionSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The document's newest version."""
        return _shown(queries.version_of(queries.document_for(id, by=caller(request))), request)


class Versions(APIView):
    @extend_schema(request=EditSerializer, responses={201: VersionSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Save an edit as a new version."""
        edit = actions.Edit(**parsed(EditSerializer, request))
        return _shown(actions.revise(id, edit, patient_id=None, by=caller(request)), request, 201)


class Signatures(APIView):
    @extend_schema(request=SignatureSerializer, responses={201: VersionSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Sign the newest version, or countersign it if a trainee has signed it."""
        body = parsed(SignatureSerializer, request)
        signature = actions.sign(id, **body, patient_id=None, by=caller(request))
        return _shown(signature.version, request, 201)


class Files(APIView):
    @extend_schema(responses={(200, kind): OpenApiTypes.BINARY for _write, kind in FILES.values()})
    def get(self, request: Request, id: UUID, number: int, form: str) -> HttpResponse:
        """One version as `pdf` or `docx`."""
        if form not in FILES:
            raise Absent
        by = caller(request)
        sheet = actions.print_out(id, version=number, form=form, patient_id=None, by=by)
        return response_with(sheet, form)


class Countersignatures(generics.ListAPIView[Version]):
    """The versions that await the caller's countersignature, oldest first."""

    serializer_class = AwaitingSerializer

    def get_queryset(self) -> QuerySet[Version]:
        return queries.awaiting_countersignature(caller(self.request))

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset) or []
        audit.record_list((each.document.patient_id for each in page), by=caller(self.request))
        return page
