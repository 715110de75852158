from typing import Any
from uuid import UUID

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from governance.access.rights import Right, require
from portal.config.api import caller, parsed
from portal.documents.api import SignatureSerializer
from portal.documents.models import Document
from portal.documents.queries import document_for
from portal.interop.outbox import actions
from portal.interop.outbox.models import DOCUMENTS, State
from portal.interop.outbox.queries import deliveries_of
from portal.interop.outbox.trail.export import NDJSON, Stretch, export, streamed


class DeliverySerializer(s.Serializer[Any]):
    destination = s.CharField()
    version = s.IntegerField(source="letter.number")
    kind = s.ChoiceField([kind.value for kind in DOCUMENTS], source="letter.kind")
    state = s.CharField(source="letter.state", help_text=", ".join(State.values))
    why = s.CharField(source="letter.why")
    arrived_at = s.DateTimeField(source="letter.arrived_at", allow_null=True)
    location = s.CharField(source="letter.location", help_text="Under the destination's address.")
    is_signed_there = s.BooleanField()


class DeliveriesSerializer(s.Serializer[Any]):
    results = DeliverySerializer(many=True)
    next = s.CharField(allow_null=True)


class CursorSerializer(s.Serializer[Any]):
    after = s.IntegerField(default=0, help_text="The `Cursor` header of the last reply.")
    limit = s.IntegerField(default=10_000, min_value=1, help_text="At most this many events.")


def _listed(document: Document, status: int = 200) -> Response:
    page = DeliveriesSerializer({"results": deliveries_of(document), "next": None})
    return Response(page.data, status=status)


class Deliveries(APIView):
    @extend_schema(responses=DeliveriesSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Where the document's versions went, and whether they arrived. Newest first."""
        return _listed(document_for(id, by=caller(request)))


class SigningRequests(APIView):
    @extend_schema(request=SignatureSerializer, responses={202: DeliveriesSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Send the newest version to be signed in the record system."""
        body = parsed(SignatureSerializer, request)
        version = actions.send_for_signing(id, **body, patient_id=None, by=caller(request))
        return _listed(version.document, 202)


class AnyAccept(DefaultContentNegotiation):
    """A client that asks for NDJSON still gets a refusal as JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class AuditEvents(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[CursorSerializer], responses={(200, NDJSON): OpenApiTypes.STR})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Sealed events as FHIR AuditEvent, oldest first. `Link` has the next page, if any."""
        require(caller(request), Right.AUDIT)
        asked = CursorSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        limit = asked.validated_data["limit"]
        stretch = Stretch.following(asked.validated_data["after"], limit)
        response = streamed(request._request, export(stretch, by=caller(request)))
        response["Cursor"] = stretch.until
        if not stretch.is_last:
            response["Link"] = f'<{request.path}?after={stretch.until}&limit={limit}>; rel="next"'
        return response
