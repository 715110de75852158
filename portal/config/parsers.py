"""The API's JSON. What could not be stored or walked is refused before any view sees it."""

from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import parsers

from governance.audit.refusals import Invalid
from knowledge.text.storing import storable

DEEPEST = 32


class NotText(Invalid):
    def __init__(self) -> None:
        message = _("What was sent has a null character or half of a character. Remove it.")
        super().__init__(message, code="malformed")


class TooDeep(Invalid):
    def __init__(self) -> None:
        message = _("JSON may be nested up to %(depth)d levels deep.") % {"depth": DEEPEST}
        super().__init__(message, code="malformed")


class TooLarge(Invalid):
    status = 413

    def __init__(self) -> None:
        message = _("A call may be up to %.1f MB.") % (settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20)
        super().__init__(message, code="too_large")


class JSONParser(parsers.JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            body = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise TooDeep from None
        _require_storable(body, DEEPEST)
        return body


def _require_storable(value: object, depth: int) -> None:
    if isinstance(value, str) and storable(value) != value:
        raise NotText
    if isinstance(value, dict | list):
        if not depth:
            raise TooDeep
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _require_storable(each, depth - 1)
