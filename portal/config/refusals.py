"""What the OpenAPI schema says of every call."""

from typing import Any

REFUSAL = {
    "type": "object",
    "description": "`detail` and `code` or, for invalid input, the messages for each field.",
    "additionalProperties": {},
}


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
