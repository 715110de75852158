"""How well each of a few texts answers a question, by a model that reads the two together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from governance.access.models import Grant
from governance.accounts.models import User
from governance.gateway import boundary, remote
from governance.gateway.in_process import encoder_of
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment


def rerank(
    question: str,
    texts: Sequence[str],
    *,
    deployment: Deployment,
    grant: Grant | None = None,
    by: User | None = None,
) -> NDArray[np.float32]:
    """A score from 0 to 1 for each text, in their order. The rest is as for `embed`."""
    permit = boundary.Permit(deployment, grant=grant, by=by, texts=len(texts))
    return scores_of(permit.masked([question])[0], texts, deployment, witness=permit)


def scores_of(
    question: str, texts: Sequence[str], deployment: Deployment, *, witness: remote.Witness
) -> NDArray[np.float32]:
    deployment.require(Job.RERANKING)
    if not texts:
        return np.empty(0, np.float32)
    if deployment.is_embedded:
        pairs = [(remote.encodable(question), remote.encodable(text)) for text in texts]
        return encoder_of(deployment).rows(pairs, is_awaited=True)[:, 0]
    scores = remote.relevance(question, texts, deployment, witness=witness)
    if scores.min() < 0 or scores.max() > 1:  # llama.cpp gives most models' logits as they are.
        scores = (1 + np.tanh(scores / 2)) / 2
    return scores.astype(np.float32)
