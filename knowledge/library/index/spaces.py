"""Each embedding model's vectors, kept apart from every other's."""

from collections.abc import Collection, Sequence
from importlib.resources import files
from uuid import UUID, uuid4

import numpy as np
from django.db import connection, transaction
from numpy.typing import NDArray

from governance.access.models import Grant
from governance.accounts.models import User
from governance.gateway.embedding import embed
from governance.gateway.models import Deployment
from knowledge.library.models import Embedded, Revision, Space

Vectors = NDArray[np.float32]

PROBE = "患者每日口服二甲双胍两次。The patient takes metformin twice a day."
SAME_MODEL = 0.9  # The probe's cosine with its old self. Two models' vectors are unrelated.


class ModelChanged(Exception):
    """Another model now answers at the deployment's address, under the same name."""


def space_of(deployment: Deployment) -> Space:
    """The space of the model that answers now. One that it does not fit is dropped."""
    key = {"organisation_id": deployment.organisation_id, "identity": deployment.identity}
    embed([PROBE], deployment=deployment)  # A cold server gets the time that a question lacks.
    probe = embed([PROBE], deployment=deployment, as_question=True)[0]
    if (space := Space.objects.filter(**key).first()) and _fits(probe, space):
        return space
    centre = embed(_calibration(), deployment=deployment).mean(axis=0)
    with transaction.atomic():
        revise(deployment.organisation_id)
        if space:
            space.delete()
        return Space.objects.get_or_create(**key, defaults={"probe": probe, "centre": centre})[0]


def question_vector(
    question: str, space: Space, deployment: Deployment, *, by: User | None, grant: Grant | None
) -> Vectors:
    """A server's model can be swapped at any moment, so the probe goes with each question."""
    texts = [question] if deployment.is_embedded else [question, PROBE]
    vector, *probes = embed(texts, deployment=deployment, as_question=True, grant=grant, by=by)
    if not all(_fits(probe, space) for probe in probes):
        raise ModelChanged
    return np.asarray(vector)


def passage_vectors(texts: Sequence[str], space: Space, deployment: Deployment) -> Vectors:
    vectors = embed(texts, deployment=deployment)
    question_vector(PROBE, space, deployment, by=None, grant=None)
    return vectors


def centred(vectors: Vectors, space: Space) -> Vectors:
    """Some models give any two texts a cosine of 0.8. From the centre, unrelated ones have 0."""
    moved = np.subtract(vectors, space.centre, dtype=np.float32)
    return np.asarray(moved / np.sqrt(np.vecdot(moved, moved)[..., None] + 1e-12))


def as_halfvecs(vectors: Vectors) -> list[bytes]:
    """In pgvector's binary form (halfvec_recv): the size, two unused bytes, and the values."""
    head = vectors.shape[1].to_bytes(2) + bytes(2)
    return [head + row.tobytes() for row in vectors.astype(">f2")]


@transaction.atomic
def store_vectors(space: Space, digests: Sequence[UUID], vectors: Vectors) -> None:
    """Keep the model's vectors of these passages, unless another worker just has."""
    with connection.wrap_database_errors, connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE arriving (digest uuid, value halfvec)")
        with cursor.copy("COPY arriving FROM STDIN (FORMAT BINARY)") as copy:
            for row in zip(digests, as_halfvecs(centred(vectors, space)), strict=True):
                copy.write_row(row)
        cursor.execute(
            "INSERT INTO library_vector (space_id, digest, value)"
            " SELECT %s, * FROM arriving ORDER BY digest ON CONFLICT DO NOTHING;"
            " DROP TABLE arriving",
            [space.id],
        )


@transaction.atomic
def mark_embedded(space: Space, document_ids: Collection[UUID]) -> None:
    marks = [Embedded(space=space, document_id=document_id) for document_id in document_ids]
    Embedded.objects.bulk_create(marks, ignore_conflicts=True)
    revise(space.organisation_id)


@transaction.atomic
def mark_built(space: Space, *, is_built: bool) -> None:
    revise(space.organisation_id)
    Space.objects.filter(id=space.id).update(is_built=is_built)


def revise(organisation_id: UUID) -> None:
    Revision.objects.update_or_create(organisation_id=organisation_id, defaults={"token": uuid4()})


def _fits(probe: Vectors, space: Space) -> bool:
    if len(probe) != len(space.probe):
        return False
    ours, theirs = centred(np.array([space.probe, probe], np.float32), space)
    return bool(ours @ theirs >= SAME_MODEL)


def _calibration() -> list[str]:
    """Lists of names from all over medicine, which are about nothing in particular.

    They are fixed, since the centre that they give decides what counts as "not covered".
    """
    return (files(__package__) / "calibration.txt").read_text("utf-8").splitlines()
