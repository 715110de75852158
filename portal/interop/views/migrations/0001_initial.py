import uuid

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("interop", "0001_initial"),
        ("subjects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoricalView",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                ("slug", models.SlugField(verbose_name="short name")),
                ("number", models.PositiveIntegerField(editable=False, verbose_name="version")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("in_review", "In review"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("retired", "Retired"),
                        ],
                        default="draft",
                        editable=False,
                        max_length=12,
                        verbose_name="state",
                    ),
                ),
                (
                    "comment",
                    models.TextField(blank=True, editable=False, verbose_name="reviewer's comment"),
                ),
                (
                    "created_at",
                    models.DateTimeField(blank=True, editable=False, verbose_name="created"),
                ),
                (
                    "decided_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="reviewed"),
                ),
                ("title", models.CharField(max_length=100, verbose_name="name")),
                (
                    "issuer",
                    models.CharField(
                        help_text="Such as urn:oid:2.16.156.10011.1.12. Give every link to one record system the same, so that they agree on who a patient is.",
                        max_length=200,
                        verbose_name="system of record numbers",
                    ),
                ),
                (
                    "minutes",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10080),
                        ],
                        verbose_name="minutes between polls",
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        help_text="Such as mysql://reader@10.0.0.8:3306/his, with no password.",
                        max_length=300,
                        verbose_name="address",
                    ),
                ),
                ("key", models.CharField(max_length=40, verbose_name="password")),
                (
                    "relation",
                    models.CharField(
                        help_text="Such as his.v_lis.", max_length=200, verbose_name="view"
                    ),
                ),
                (
                    "holds",
                    models.CharField(
                        choices=[
                            ("charts", "Patients, stays, results, orders or other chart entries"),
                            ("staff", "Staff"),
                            ("teams", "The members of wards and care teams"),
                            ("merges", "Merged records"),
                        ],
                        default="charts",
                        max_length=10,
                        verbose_name="it holds",
                    ),
                ),
                (
                    "changed",
                    models.CharField(
                        blank=True,
                        help_text="With none, each poll reads the whole view and compares it with the last.",
                        max_length=110,
                        verbose_name="column with the time of the last change",
                    ),
                ),
                (
                    "row_key",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=110),
                        blank=True,
                        default=list,
                        help_text="With them, a row whose time, item or patient is corrected is still followed.",
                        size=None,
                        verbose_name="columns that tell one row from another",
                    ),
                ),
                (
                    "overlap",
                    models.PositiveIntegerField(
                        default=10,
                        help_text="For rows that are committed some time after they are stamped.",
                        validators=[django.core.validators.MaxValueValidator(1440)],
                        verbose_name="minutes that each poll looks back",
                    ),
                ),
                (
                    "since",
                    models.DateField(
                        blank=True, null=True, verbose_name="leave out what last changed before"
                    ),
                ),
                (
                    "headers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(),
                        blank=True,
                        default=list,
                        size=None,
                        verbose_name="headers",
                    ),
                ),
                ("mapping", models.JSONField(blank=True, null=True, verbose_name="column mapping")),
                (
                    "parts",
                    models.JSONField(
                        blank=True, default=dict, verbose_name="staff, teams and merges"
                    ),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "approver",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reviewed by",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical database view",
                "verbose_name_plural": "historical database views",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Seen",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "line", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("row", models.UUIDField()),
                ("digest", models.UUIDField(null=True)),
                (
                    "line",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="interop.line",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row", models.UUIDField(db_index=True)),
                ("kind", models.CharField(max_length=12)),
                ("first", models.TextField()),
                ("identifier", models.TextField()),
                ("stage", models.CharField(max_length=14)),
                ("content", models.CharField(max_length=32)),
                (
                    "line",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="interop.line",
                    ),
                ),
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
                "indexes": [models.Index(fields=["first"], name="claims_by_key")],
            },
        ),
        migrations.CreateModel(
            name="View",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("slug", models.SlugField(verbose_name="short name")),
                ("number", models.PositiveIntegerField(editable=False, verbose_name="version")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("in_review", "In review"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("retired", "Retired"),
                        ],
                        default="draft",
                        editable=False,
                        max_length=12,
                        verbose_name="state",
                    ),
                ),
                (
                    "comment",
                    models.TextField(blank=True, editable=False, verbose_name="reviewer's comment"),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                (
                    "decided_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="reviewed"),
                ),
                ("title", models.CharField(max_length=100, verbose_name="name")),
                (
                    "issuer",
                    models.CharField(
                        help_text="Such as urn:oid:2.16.156.10011.1.12. Give every link to one record system the same, so that they agree on who a patient is.",
                        max_length=200,
                        verbose_name="system of record numbers",
                    ),
                ),
                (
                    "minutes",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10080),
                        ],
                        verbose_name="minutes between polls",
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        help_text="Such as mysql://reader@10.0.0.8:3306/his, with no password.",
                        max_length=300,
                        verbose_name="address",
                    ),
                ),
                ("key", models.CharField(max_length=40, verbose_name="password")),
                (
                    "relation",
                    models.CharField(
                        help_text="Such as his.v_lis.", max_length=200, verbose_name="view"
                    ),
                ),
                (
                    "holds",
                    models.CharField(
                        choices=[
                            ("charts", "Patients, stays, results, orders or other chart entries"),
                            ("staff", "Staff"),
                            ("teams", "The members of wards and care teams"),
                            ("merges", "Merged records"),
                        ],
                        default="charts",
                        max_length=10,
                        verbose_name="it holds",
                    ),
                ),
                (
                    "changed",
                    models.CharField(
                        blank=True,
                        help_text="With none, each poll reads the whole view and compares it with the last.",
                        max_length=110,
                        verbose_name="column with the time of the last change",
                    ),
                ),
                (
                    "row_key",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=110),
                        blank=True,
                        default=list,
                        help_text="With them, a row whose time, item or patient is corrected is still followed.",
                        size=None,
                        verbose_name="columns that tell one row from another",
                    ),
                ),
                (
                    "overlap",
                    models.PositiveIntegerField(
                        default=10,
                        help_text="For rows that are committed some time after they are stamped.",
                        validators=[django.core.validators.MaxValueValidator(1440)],
                        verbose_name="minutes that each poll looks back",
                    ),
                ),
                (
                    "since",
                    models.DateField(
                        blank=True, null=True, verbose_name="leave out what last changed before"
                    ),
                ),
                (
                    "headers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(),
                        blank=True,
                        default=list,
                        size=None,
                        verbose_name="headers",
                    ),
                ),
                ("mapping", models.JSONField(blank=True, null=True, verbose_name="column mapping")),
                (
                    "parts",
                    models.JSONField(
                        blank=True, default=dict, verbose_name="staff, teams and merges"
                    ),
                ),
                (
                    "approver",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reviewed by",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
            ],
            options={
                "verbose_name": "database view",
                "verbose_name_plural": "database views",
                "ordering": ["slug", "-number"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("organisation", "slug", "number"), name="view_numbered_once"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("state", "approved")),
                        fields=("organisation", "slug"),
                        name="view_one_approved",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("approver", models.F("author")), _negated=True),
                            models.Q(("state", "approved"), _negated=True),
                            _connector="OR",
                        ),
                        name="view_approver_not_author",
                    ),
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="view",
            trigger=pgtrigger.compiler.Trigger(
                name="lifecycle",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE _is_valid_transition BOOLEAN;",
                    func='SELECT CONCAT(OLD."state", \':\', NEW."state") = ANY(\'{draft:in_review,in_review:approved,in_review:rejected,approved:retired}\'::text[]) INTO _is_valid_transition; IF (_is_valid_transition IS FALSE AND OLD."state" IS DISTINCT FROM NEW."state") THEN RAISE EXCEPTION \'pgtrigger: Invalid transition of field "state" from "%" to "%" on table %\', OLD."state", NEW."state", TG_TABLE_NAME; ELSE RETURN NEW; END IF;',
                    hash="0c9fdaf96df70f04a117f976aa4e3a16a7f9ccda",
                    operation="UPDATE",
                    pgid="pgtrigger_lifecycle_86b50",
                    table="interop_views_view",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="view",
            trigger=pgtrigger.compiler.Trigger(
                name="frozen",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    declare="DECLARE decision TEXT[] := ARRAY['state'] || CASE WHEN OLD.state = 'in_review' THEN ARRAY['approver_id', 'decided_at', 'comment'] END;",
                    func="\n    IF OLD.state <> 'draft' AND to_jsonb(NEW) - decision <> to_jsonb(OLD) - decision THEN\n        RAISE EXCEPTION 'Only a draft can be changed: make a new version';\n    END IF;\n    RETURN NEW;\n",
                    hash="4629a009777ccec1fe51368732f7a3a6fed543d7",
                    operation="UPDATE",
                    pgid="pgtrigger_frozen_ad6d0",
                    table="interop_views_view",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="view",
            trigger=pgtrigger.compiler.Trigger(
                name="kept",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NOT (OLD.\"state\" = 'draft'))",
                    func="RAISE EXCEPTION 'pgtrigger: Cannot delete rows from % table', TG_TABLE_NAME;",
                    hash="ac30341d8dbcde0a77ca6f2bc8c8a0b46a611496",
                    operation="DELETE",
                    pgid="pgtrigger_kept_56a19",
                    table="interop_views_view",
                    when="BEFORE",
                ),
            ),
        ),
    ]
