"""Imports each folder that is named, in turn, and prints the seconds that each took.

It has one table, one unique key and one transaction for each file. It keeps no versions, follows
no references, reads no notes and writes no trail, and its start-up is not timed.
"""

import json
import os
import sys
from pathlib import Path
from time import perf_counter

import django
from django.conf import settings
from django.db import connection, models, transaction
from fhir.resources.R4B import get_fhir_model_class
from psycopg.conninfo import conninfo_to_dict

server = conninfo_to_dict(os.environ["DATABASE_URL"])
database = {"ENGINE": "django.db.backends.postgresql", "NAME": server.pop("dbname")}
settings.configure(DATABASES={"default": database | {"OPTIONS": server}}, USE_TZ=True)
django.setup()


class Stored(models.Model):
    type = models.TextField()
    key = models.TextField()
    patient = models.TextField(db_index=True)
    body = models.JSONField()

    class Meta:
        app_label = "peer"
        unique_together = ["type", "key"]

    def __str__(self):
        return self.key


def resources_in(file):
    if file.suffix == ".ndjson":
        with file.open("rb") as lines:
            yield from map(get_fhir_model_class(file.stem).model_validate_json, lines)
    else:
        bundle = get_fhir_model_class("Bundle").model_validate_json(file.read_bytes())
        yield from (entry.resource for entry in bundle.entry)


def save(resource, *, is_new):
    """It is even told whether the resource is new, which spares it a query."""
    subject = getattr(resource, "subject", None) or getattr(resource, "patient", None)
    key = {"type": resource.get_resource_type(), "key": resource.id}
    body = json.loads(resource.model_dump_json())
    values = {"patient": subject.reference if subject else "", "body": body}
    if is_new:
        Stored.objects.create(**key, **values)
    else:
        Stored.objects.filter(**key).update(**values)


def timed(folder, *, is_new):
    started, count = perf_counter(), 0
    for file in sorted(Path(folder).iterdir()):
        with transaction.atomic():
            for resource in resources_in(file):
                save(resource, is_new=is_new)
                count += 1
    return {"resources": count, "seconds": perf_counter() - started}


with connection.schema_editor() as editor:
    editor.create_model(Stored)
folders = sys.argv[1:]
print(json.dumps([timed(each, is_new=each not in folders[:n]) for n, each in enumerate(folders)]))
