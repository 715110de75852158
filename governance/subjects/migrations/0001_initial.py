import django.contrib.postgres.indexes
import django.db.models.deletion
from django.db import migrations, models

import governance.subjects.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Patient",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("version", models.PositiveIntegerField(default=1)),
                ("name", models.TextField()),
                ("record_number", models.TextField(blank=True, db_index=True)),
                (
                    "sex",
                    models.CharField(
                        choices=[
                            ("female", "Female"),
                            ("male", "Male"),
                            ("other", "Other"),
                            ("unknown", "Sex not recorded"),
                        ],
                        default="unknown",
                        max_length=10,
                    ),
                ),
                ("born", models.CharField(blank=True, max_length=10)),
                ("language", models.CharField(default="zh", max_length=2)),
                ("is_restricted", models.BooleanField(db_default=False, default=False)),
                ("merged_at", models.DateTimeField(null=True)),
                (
                    "searched",
                    models.GeneratedField(
                        db_persist=True,
                        expression=governance.subjects.models.Folded(
                            "name", models.Value(","), "record_number"
                        ),
                        output_field=models.TextField(),
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="merged",
                        to="subjects.patient",
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="patients",
                        to="accounts.organisation",
                    ),
                ),
            ],
            options={
                "verbose_name": "patient",
                "permissions": [("care_for", "Is on the patient's care team")],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("inpatient", "Hospital stay"),
                            ("outpatient", "Outpatient visit"),
                            ("emergency", "Emergency visit"),
                            ("other", "Encounter"),
                        ],
                        default="other",
                        max_length=12,
                    ),
                ),
                ("title", models.TextField(blank=True)),
                ("is_open", models.BooleanField(default=False)),
                ("is_withdrawn", models.BooleanField(default=False)),
                ("start", models.DateTimeField(null=True)),
                ("end", models.DateTimeField(null=True)),
                (
                    "part_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="parts",
                        to="subjects.encounter",
                    ),
                ),
                (
                    "patient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="encounters",
                        to="subjects.patient",
                    ),
                ),
            ],
            options={
                "verbose_name": "encounter",
                "ordering": [
                    models.OrderBy(models.F("start"), descending=True, nulls_last=True),
                    "id",
                ],
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="patient",
            index=models.Index(
                governance.subjects.models.Folded("record_number"), name="patients_by_number"
            ),
        ),
        migrations.AddIndex(
            model_name="patient",
            index=django.contrib.postgres.indexes.HashIndex(
                governance.subjects.models.Folded("name"), name="patients_by_name"
            ),
        ),
        migrations.AddIndex(
            model_name="patient",
            index=django.contrib.postgres.indexes.GinIndex(
                governance.subjects.models.Characters("searched"),
                fastupdate=False,
                name="patients_by_character",
            ),
        ),
        migrations.AddIndex(
            model_name="patient",
            index=models.Index(
                condition=models.Q(("is_restricted", True)),
                fields=["id"],
                name="patients_restricted",
            ),
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(
                condition=models.Q(("is_open", True)), fields=["patient"], name="encounters_open"
            ),
        ),
    ]
