import django.db.models.deletion
import django.db.models.functions.datetime
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models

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
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "act",
                    models.CharField(
                        choices=[
                            ("signed_in", "Signed in"),
                            ("signed_out", "Signed out"),
                            ("token_issued", "Issued an API token"),
                            ("refused", "Was refused"),
                            ("patients_listed", "Listed patients"),
                            ("chart_read", "Read a chart"),
                            ("source_read", "Opened a source"),
                            ("run_read", "Read a draft"),
                            ("document_read", "Read a document"),
                            ("library_searched", "Searched the library"),
                            ("library_read", "Read in the library"),
                            ("trail_read", "Read the audit trail"),
                            ("chart_imported", "Added to a chart"),
                            ("fact_confirmed", "Confirmed an extracted fact"),
                            ("run_requested", "Asked for a draft"),
                            ("tool_called", "Read through an assistant"),
                            ("model_called", "Called a model"),
                            ("run_ended", "Run ended"),
                            ("adopted", "Adopted from a draft"),
                            ("document_saved", "Saved a document"),
                            ("document_signed", "Signed a document"),
                            ("trainee_signed", "Signed as a trainee"),
                            ("document_copied", "Copied from a document"),
                            ("submitted", "Submitted for review"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("retired", "Retired"),
                            ("tried", "Tried a version on a synthetic chart"),
                            ("previewed", "Previewed a request to a model"),
                            ("budget_changed", "Changed a budget"),
                            ("round_changed", "Changed a ward round's schedule"),
                            ("round_started", "Started a ward round"),
                            ("rights_changed", "Changed rights"),
                            ("emergency_opened", "Opened a chart in an emergency"),
                            ("emergency_reviewed", "Reviewed an emergency access"),
                        ],
                        max_length=32,
                    ),
                ),
                ("target_type", models.CharField(blank=True, max_length=64)),
                ("target_id", models.CharField(blank=True, max_length=64)),
                ("detail", models.JSONField(default=dict)),
                ("voucher", governance.audit.vouchers.VoucherField()),
                (
                    "actor",
                    models.ForeignKey(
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
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["organisation", "-id"], name="event_by_organisation"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["actor", "-id"], name="event_by_actor"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["patient", "-id"], name="event_by_patient"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["organisation", "act", "-id"], name="event_by_act"),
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
