"""Texts into vectors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from governance.access.models import Grant
from governance.accounts.models import User
from governance.gateway import boundary, remote
from governance.gateway.failures import ModelFailure
from governance.gateway.in_process import encoder_of
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment


def embed(
    texts: Sequence[str],
    *,
    deployment: Deployment,
    as_question: bool = False,
    grant: Grant | None = None,
    by: User | None = None,
) -> NDArray[np.float32]:
    """A row of length 1 for each text, of which the model reads as much as it can.

    `grant` or `by` says on the record whose text it was. Raises `ModelFailure` or `GrantLapsed`.
    """
    permit = boundary.Permit(deployment, grant=grant, by=by, texts=len(texts))
    texts = permit.masked(texts) if as_question else texts
    return vectors_of(texts, deployment, as_question=as_question, witness=permit)


def vectors_of(
    texts: Sequence[str], deployment: Deployment, *, as_question: bool, witness: remote.Witness
) -> NDArray[np.float32]:
    deployment.require(Job.EMBEDDING)
    if not texts:
        return np.empty((0, 0), np.float32)
    if deployment.is_embedded:
        encoder = encoder_of(deployment)
        prefix = encoder.manner.question_prefix if as_question else encoder.manner.passage_prefix
        inputs = [(prefix + remote.encodable(text),) for text in texts]
        rows = encoder.rows(inputs, is_awaited=as_question)
    else:
        rows = remote.embeddings(texts, deployment, as_question=as_question, witness=witness)
    with np.errstate(over="ignore"):
        lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    if not (np.isfinite(lengths).all() and lengths.all()):
        raise ModelFailure("malformed")
    return np.asarray(rows / lengths, np.float32)
