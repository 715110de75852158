"""What every API view shares."""

from typing import Any, cast

from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView, exception_handler

from governance.accounts.models import User
from governance.audit.refusals import Refusal
from portal.config.parsers import TooLarge


class Nowhere(APIView):
    """An unknown path under the API gets JSON too."""

    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        raise NotFound


def caller(request: Request) -> User:
    return cast(User, request.user)  # Every view requires a token.


def parsed(serializer: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    body = serializer(data=request.data)
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RequestDataTooBig):
        error = TooLarge()
    if not isinstance(error, Refusal):
        return exception_handler(error, context)
    error.record(context["request"].user)
    body = {"detail": str(error), "code": error.code} | error.particulars()
    return Response(body, status=error.status, headers=error.headers)
