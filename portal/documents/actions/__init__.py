"""Writes to a document. Pages and the API both call these."""

from portal.documents.actions.edits import Edit
from portal.documents.actions.guards import StaleVersion
from portal.documents.actions.keeping import discard, keep, keep_beside_run
from portal.documents.actions.releasing import copy_out, print_out, sign
from portal.documents.actions.saving import adopt, revise

__all__ = [
    "Edit",
    "StaleVersion",
    "adopt",
    "copy_out",
    "discard",
    "keep",
    "keep_beside_run",
    "print_out",
    "revise",
    "sign",
]
