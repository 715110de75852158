import uuid

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.text
import pgtrigger.compiler
import pgtrigger.migrations
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("subjects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Restatement",
            fields=[
                ("fact_id", models.UUIDField(primary_key=True, serialize=False)),
                ("version", models.PositiveIntegerField()),
                ("revision", models.BigIntegerField(null=True)),
                ("changed_at", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="HistoricalColumnMapping",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("headers", models.JSONField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("layout", models.JSONField()),
                (
                    "is_shared",
                    models.BooleanField(default=False, verbose_name="serves everyone's imports"),
                ),
                ("is_retired", models.BooleanField(default=False, verbose_name="no longer used")),
                (
                    "changed_at",
                    models.DateTimeField(blank=True, editable=False, verbose_name="last changed"),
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
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="made by",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical column mapping",
                "verbose_name_plural": "historical column mappings",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Twin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fact_id", models.UUIDField(db_index=True)),
                ("issuer", models.TextField()),
                ("identifier", models.TextField()),
                ("digest", models.CharField(max_length=32)),
                ("gist", models.CharField(max_length=32)),
                ("encounter", models.TextField()),
                ("revision", models.BigIntegerField(null=True)),
                ("changed_at", models.DateTimeField(null=True)),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("names", models.JSONField(default=list)),
                ("language", models.CharField(max_length=10)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("working", "Importing"),
                            ("held", "Waiting for you"),
                            ("done", "Finished"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("progress", models.FloatField(default=0)),
                ("report", models.JSONField(null=True)),
                ("previews_first", models.BooleanField(default=False)),
                ("samples", models.JSONField(default=list)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("alive_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
                (
                    "patient",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="subjects.patient",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ColumnMapping",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("headers", models.JSONField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("layout", models.JSONField()),
                (
                    "is_shared",
                    models.BooleanField(default=False, verbose_name="serves everyone's imports"),
                ),
                ("is_retired", models.BooleanField(default=False, verbose_name="no longer used")),
                ("changed_at", models.DateTimeField(auto_now=True, verbose_name="last changed")),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="column_mappings",
                        to="accounts.organisation",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="column_mappings",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="made by",
                    ),
                ),
            ],
            options={
                "verbose_name": "column mapping",
                "verbose_name_plural": "column mappings",
                "ordering": ["is_retired", "name"],
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        models.F("organisation"),
                        django.db.models.functions.text.Lower("name"),
                        condition=models.Q(("is_retired", False)),
                        name="one_mapping_name",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("is_retired", False), ("is_shared", True)),
                        fields=("organisation", "fingerprint"),
                        name="one_shared_mapping",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Definition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("system", models.TextField()),
                ("issuer", models.TextField()),
                ("identifier", models.TextField()),
                ("body", models.JSONField()),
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
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("identifier", "organisation", "owner", "system", "issuer"),
                        name="one_definition",
                        nulls_distinct=False,
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="FactVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fact_id", models.UUIDField()),
                ("version", models.PositiveIntegerField()),
                ("is_withdrawn", models.BooleanField()),
                ("kind", models.CharField(max_length=12)),
                ("category", models.CharField(max_length=20)),
                ("status", models.CharField(max_length=12)),
                ("name", models.TextField()),
                ("text", models.TextField()),
                ("at", models.DateTimeField(null=True)),
                ("until", models.DateTimeField(null=True)),
                ("data", models.JSONField()),
                ("language", models.CharField(max_length=2)),
                ("digest", models.CharField(max_length=32)),
                ("issuer", models.TextField()),
                ("identifier", models.TextField()),
                (
                    "aliases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                ("revision", models.BigIntegerField(null=True)),
                ("changed_at", models.DateTimeField(null=True)),
                ("origin", models.TextField()),
                ("encounter", models.TextField()),
                (
                    "closes",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                ("found_in", models.UUIDField(null=True)),
                ("is_confirmed", models.BooleanField()),
                ("recorded_at", models.DateTimeField()),
                (
                    "patient",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="subjects.patient",
                    ),
                ),
                (
                    "recorded_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["patient", "kind", "id"], name="facts_of_patient"),
                    models.Index(
                        models.F("patient"),
                        django.db.models.expressions.RawSQL(
                            "hashtextextended(name || '|' || category || status || (text = '')::text || (encounter = '')::text || (data ? 'note')::text || coalesce(data ->> 'site', '') || coalesce(data ->> 'codes', '') || coalesce(data #>> '{quantity,1}', '|') || jsonb_path_query_array(data, '$.parts[*][0 to 1]')::text || jsonb_path_query_array(data, '$.parts[*][2][0].type()')::text || jsonb_path_query_array(data, '$.parts[*][2][1]')::text, 0)",
                            [],
                        ),
                        models.F("at"),
                        condition=models.Q(("kind", "observation")),
                        name="observations_by_label",
                    ),
                    models.Index(fields=["identifier"], name="facts_by_identifier"),
                    models.Index(
                        condition=models.Q(("version__gte", 2)),
                        fields=["fact_id", "version"],
                        name="revisions",
                    ),
                    models.Index(
                        condition=models.Q(("found_in__isnull", False)),
                        fields=["found_in"],
                        name="dependants",
                    ),
                    models.Index(
                        condition=models.Q(("closes", []), _negated=True),
                        fields=["patient"],
                        name="closing_facts",
                    ),
                    django.contrib.postgres.indexes.GinIndex(
                        condition=models.Q(("kind__in", ["patient", "encounter"])),
                        fastupdate=False,
                        fields=["aliases"],
                        name="subjects_by_alias",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("fact_id", "version"), name="one_version")
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="factversion",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="b2440e201ccac96095ff2ece3564175332fd60c1",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_adc20",
                    table="chart_factversion",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddConstraint(
            model_name="twin",
            constraint=models.UniqueConstraint(
                fields=("identifier", "issuer", "fact_id"), name="one_twin"
            ),
        ),
    ]
