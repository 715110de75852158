import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("accounts", "__first__"),
        ("subjects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Prescription",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("origin", models.UUIDField(db_index=True)),
                (
                    "basket",
                    models.CharField(
                        choices=[
                            ("typed", "Typed drugs"),
                            ("current", "Current orders"),
                            ("discharge", "Discharge orders"),
                            ("new", "New orders"),
                        ],
                        max_length=12,
                    ),
                ),
                ("reference", models.TextField(blank=True)),
                ("asked_at", models.DateTimeField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "drugs",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                ("order_sources", models.JSONField()),
                ("tool_version", models.TextField()),
                ("stored", models.BinaryField()),
                ("weight", models.PositiveSmallIntegerField()),
                ("cause", models.TextField()),
                ("summary", models.JSONField()),
                ("interrupts", models.BooleanField()),
                (
                    "categories",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                (
                    "alerts",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                (
                    "gaps",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Awaiting a pharmacist"),
                            ("escalated", "Awaiting a second pharmacist"),
                            ("returned", "Returned to the prescriber"),
                            ("passed", "Passed by a pharmacist"),
                            ("withdrawn", "Withdrawn"),
                            ("replaced", "Replaced by a rerun"),
                            ("comparison", "For comparison only"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("needs_attention", models.BooleanField()),
                ("awaits_prescriber", models.BooleanField()),
                ("is_signed_together", models.BooleanField(default=False)),
                (
                    "asker",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="subjects.encounter",
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
                (
                    "patient",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="subjects.patient",
                    ),
                ),
                (
                    "prescriber",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rerun_of",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="pharmacy.prescription",
                    ),
                ),
            ],
            options={
                "verbose_name": "prescription review",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                (
                    "move",
                    models.CharField(
                        choices=[
                            ("pass", "Passed"),
                            ("return", "Returned"),
                            ("escalate", "Escalated"),
                            ("answer", "Answered"),
                            ("override", "Overrode the findings"),
                            ("withdraw", "Withdrew"),
                            ("rerun", "Reran"),
                        ],
                        max_length=12,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.TextField(blank=True)),
                (
                    "about",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
                ("together", models.PositiveSmallIntegerField(default=1)),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "prescription",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="pharmacy.prescription",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Followed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fact_id", models.UUIDField()),
                ("origin", models.UUIDField(db_index=True, null=True)),
                ("line", models.TextField(blank=True)),
                ("known_version", models.PositiveIntegerField(null=True)),
                ("arrived_at", models.DateTimeField(null=True)),
                (
                    "patient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="subjects.patient",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        condition=models.Q(("arrived_at__isnull", False)),
                        fields=["arrived_at"],
                        name="orders_arrived",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("fact_id", "patient"), name="followed_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="prescription",
            index=models.Index(
                condition=models.Q(("state__in", ("waiting", "escalated"))),
                fields=["organisation", "needs_attention", "-weight", "asked_at"],
                name="prescriptions_queued",
            ),
        ),
        migrations.AddIndex(
            model_name="prescription",
            index=models.Index(
                condition=models.Q(("awaits_prescriber", True)),
                fields=["prescriber"],
                name="prescriptions_to_answer",
            ),
        ),
        migrations.AddIndex(
            model_name="prescription",
            index=models.Index(fields=["organisation", "asked_at"], name="prescriptions_by_time"),
        ),
        migrations.AddIndex(
            model_name="prescription",
            index=models.Index(
                condition=models.Q(
                    ("state", "replaced"), ("rerun_of__isnull", False), _connector="OR"
                ),
                fields=["asked_at"],
                name="prescriptions_rerun",
            ),
        ),
        migrations.AddIndex(
            model_name="prescription",
            index=models.Index(fields=["asker", "asked_at"], name="prescriptions_by_asker"),
        ),
        migrations.AddIndex(
            model_name="prescription",
            index=models.Index(fields=["patient", "asked_at"], name="prescriptions_by_patient"),
        ),
        migrations.AddIndex(
            model_name="prescription",
            index=models.Index(
                condition=models.Q(("reference", ""), _negated=True),
                fields=["reference"],
                name="prescriptions_by_number",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="prescription",
            trigger=pgtrigger.compiler.Trigger(
                name="lifecycle",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE _is_valid_transition BOOLEAN;",
                    func='SELECT CONCAT(OLD."state", \':\', NEW."state") = ANY(\'{waiting:escalated,returned:waiting,returned:withdrawn,waiting:passed,waiting:returned,waiting:withdrawn,waiting:replaced,escalated:passed,escalated:returned,escalated:withdrawn,escalated:replaced}\'::text[]) INTO _is_valid_transition; IF (_is_valid_transition IS FALSE AND OLD."state" IS DISTINCT FROM NEW."state") THEN RAISE EXCEPTION \'pgtrigger: Invalid transition of field "state" from "%" to "%" on table %\', OLD."state", NEW."state", TG_TABLE_NAME; ELSE RETURN NEW; END IF;',
                    hash="9c1bb7150f921e6b2573a7ba7d09eac078cf9e2b",
                    operation="UPDATE",
                    pgid="pgtrigger_lifecycle_94a5f",
                    table="pharmacy_prescription",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="prescription",
            trigger=pgtrigger.compiler.Trigger(
                name="kept",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot delete rows from % table', TG_TABLE_NAME;",
                    hash="a5b4b73a178cedbba014c2e8062862912b0c5daa",
                    operation="DELETE",
                    pgid="pgtrigger_kept_7dbb9",
                    table="pharmacy_prescription",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="prescription",
            trigger=pgtrigger.compiler.Trigger(
                name="frozen",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."id" IS DISTINCT FROM (NEW."id") OR OLD."organisation_id" IS DISTINCT FROM (NEW."organisation_id") OR OLD."origin" IS DISTINCT FROM (NEW."origin") OR OLD."rerun_of_id" IS DISTINCT FROM (NEW."rerun_of_id") OR OLD."patient_id" IS DISTINCT FROM (NEW."patient_id") OR OLD."encounter_id" IS DISTINCT FROM (NEW."encounter_id") OR OLD."basket" IS DISTINCT FROM (NEW."basket") OR OLD."reference" IS DISTINCT FROM (NEW."reference") OR OLD."asker_id" IS DISTINCT FROM (NEW."asker_id") OR OLD."prescriber_id" IS DISTINCT FROM (NEW."prescriber_id") OR OLD."asked_at" IS DISTINCT FROM (NEW."asked_at") OR OLD."created_at" IS DISTINCT FROM (NEW."created_at") OR OLD."drugs" IS DISTINCT FROM (NEW."drugs") OR OLD."order_sources" IS DISTINCT FROM (NEW."order_sources") OR OLD."tool_version" IS DISTINCT FROM (NEW."tool_version") OR OLD."stored" IS DISTINCT FROM (NEW."stored") OR OLD."weight" IS DISTINCT FROM (NEW."weight") OR OLD."cause" IS DISTINCT FROM (NEW."cause") OR OLD."summary" IS DISTINCT FROM (NEW."summary") OR OLD."interrupts" IS DISTINCT FROM (NEW."interrupts") OR OLD."categories" IS DISTINCT FROM (NEW."categories") OR OLD."alerts" IS DISTINCT FROM (NEW."alerts") OR OLD."gaps" IS DISTINCT FROM (NEW."gaps"))',
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="30c2f43d4d3a45e2df82a1d06ce91e84cd5d29d9",
                    operation="UPDATE",
                    pgid="pgtrigger_frozen_40ee7",
                    table="pharmacy_prescription",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="prescription",
            trigger=pgtrigger.compiler.Trigger(
                name="ended_for_good",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (OLD.\"state\" IN ('passed', 'withdrawn', 'replaced', 'comparison'))",
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="15afbfadd8f9516d12a14b75815fc454e7dbaabb",
                    operation="UPDATE",
                    pgid="pgtrigger_ended_for_good_9add7",
                    table="pharmacy_prescription",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("move__in", ("return", "override"))),
                fields=["at"],
                name="steps_of_disputes",
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                fields=("prescription", "version"), name="decided_once"
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="step",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="957dec1c770322e86462ca37cd19f17f15656f90",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_b510f",
                    table="pharmacy_step",
                    when="BEFORE",
                ),
            ),
        ),
    ]
