import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.fields.json
import django.utils.timezone
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models

import governance.audit.models
import governance.audit.vouchers


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("accounts", "__first__"),
        ("subjects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Link",
            fields=[
                ("position", models.BigIntegerField(primary_key=True, serialize=False)),
                ("event_id", models.BigIntegerField()),
                ("seal", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Pending",
            fields=[
                ("event_id", models.BigIntegerField(primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("account", models.TextField(blank=True)),
                ("act", models.CharField(choices=governance.audit.models.acts, max_length=32)),
                ("target_type", models.CharField(blank=True, max_length=64)),
                ("target_id", models.CharField(blank=True, max_length=64)),
                ("deployment", models.TextField(blank=True)),
                ("basis", models.TextField(blank=True)),
                ("purpose", models.TextField(blank=True)),
                (
                    "channel",
                    models.TextField(
                        blank=True,
                        choices=[
                            ("page", "Browser"),
                            ("api", "API"),
                            ("worker", "Worker"),
                            ("command", "Command line"),
                        ],
                    ),
                ),
                ("address", models.TextField(blank=True)),
                ("detail", models.JSONField(default=dict)),
                ("voucher", governance.audit.vouchers.VoucherField()),
                (
                    "actor",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
                (
                    "patient",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="subjects.patient",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="link",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="63278644e0bed375aa4b634cff6b547cf53a1b39",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_aec60",
                    table="audit_link",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="link",
            trigger=pgtrigger.compiler.Trigger(
                name="never_emptied",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'The audit trail cannot be emptied.';",
                    hash="5cb16bd11be20cb383bca88528733185c4f6a0ca",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_never_emptied_c5342",
                    table="audit_link",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["organisation", "act", "at", "id"], name="event_by_act"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                fields=["actor", "act", "at", "id"], include=("deployment",), name="event_by_actor"
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("patient__isnull", False)),
                fields=["patient", "act", "at", "id"],
                include=("actor", "deployment", "basis"),
                name="event_by_patient",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("deployment", ""), _negated=True),
                fields=["organisation", "deployment", "act", "at", "id"],
                name="event_by_deployment",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=django.contrib.postgres.indexes.GinIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.fields.json.KeyTransform("patients", "detail"),
                    "jsonb_path_ops",
                ),
                condition=models.Q(("act", "patients_listed")),
                fastupdate=False,
                name="event_by_listed",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="event",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="e1de01de2c9f0df2033cadb85ebc9cff5820c148",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_7d947",
                    table="audit_event",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="event",
            trigger=pgtrigger.compiler.Trigger(
                name="never_emptied",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'The audit trail cannot be emptied.';",
                    hash="0d315c8099e2dec2c8863bd2b03ecaf7610876e8",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_never_emptied_b3463",
                    table="audit_event",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="event",
            trigger=pgtrigger.compiler.Trigger(
                name="awaits_sealing",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="INSERT INTO audit_pending (event_id) VALUES (NEW.id); RETURN NULL;",
                    hash="12049182b16e3d35bf9b63ee8582f19333fa4596",
                    operation="INSERT",
                    pgid="pgtrigger_awaits_sealing_66a34",
                    table="audit_event",
                    when="AFTER",
                ),
            ),
        ),
    ]
