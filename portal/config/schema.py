"""The OpenAPI schema. It changes only with the code, so a process writes each form of it once."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils.translation import get_language
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularAPIView
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

REFUSAL = {
    "type": "object",
    "description": "`detail` and `code` or, for invalid input, the messages for each field.",
    "additionalProperties": {},
}


class Schema(SpectacularAPIView):
    schema = None

    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer: Any = request.accepted_renderer
        headers = {
            "Content-Type": f"{renderer.media_type}; charset=utf-8",
            "Content-Disposition": f'inline; filename="Countersign.{renderer.format}"',
        }
        return HttpResponse(_written(renderer.__class__, get_language()), headers=headers)


@cache
def _written(renderer: type[BaseRenderer], _language: str) -> str | bytes:
    generator: Any = SchemaGenerator
    return renderer().render(generator().get_schema(public=True))


def with_refusals(result: dict[str, Any], **_: object) -> dict[str, Any]:
    result["components"]["schemas"]["AnyRefusal"] = REFUSAL
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/AnyRefusal"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            for status, meaning in (("4XX", "Refused."), ("503", "Unavailable for now.")):
                operation["responses"].setdefault(
                    status, {"description": meaning, "content": content}
                )
    return result
