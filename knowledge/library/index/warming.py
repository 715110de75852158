"""Loading the index and compiling its loops, so that the first question does not wait."""

import logging

import numpy as np
from django.db import connection

from governance.accounts.models import Organisation
from knowledge.library.index import compiled
from knowledge.library.index.bm25 import scores_for
from knowledge.library.index.catalogue import Audience, catalogue_of
from knowledge.library.index.nominating import nominate
from knowledge.library.index.spaces import PROBE
from knowledge.library.index.words import kin

logger = logging.getLogger(__name__)


def warm_up() -> None:
    try:
        for catalogue in map(catalogue_of, Organisation.objects.values_list("id", flat=True)):
            if catalogue.documents:
                scopes = catalogue.scopes_of(Audience((), ()), bool)
                nominate(catalogue, scopes, scores_for(PROBE, catalogue.parts), None, 1)
                postings, _ = catalogue.parts[0]
                compiled().has_any(0, postings.rows, *postings.find(np.array(kin()["warfarin"])))
    except Exception:
        logger.exception("The library's index could not be loaded. The first search tries again.")
    finally:
        connection.close()
