"""A migration step that makes the database itself refuse changes to a table's rows."""

from collections.abc import Sequence

from django.apps.registry import Apps
from django.db import NotSupportedError, migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def append_only(table: str, unique_keys: Sequence[Sequence[str]]) -> migrations.RunPython:
    """`unique_keys` lists every set of columns on which an insert could replace a row, the primary key included.

    SQLite alters a table by rebuilding it, which drops its triggers: repeat this step after any such migration.
    """

    def install(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        remove(apps, editor)
        for statement in _sqlite(table, unique_keys) if _is_sqlite(editor) else _postgresql(table):
            editor.execute(statement)

    def remove(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        if _is_sqlite(editor):
            for change in ("update", "delete", "replace"):
                editor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{change}")
        else:
            editor.execute(f"DROP FUNCTION IF EXISTS {table}_refuse CASCADE")

    return migrations.RunPython(install, remove)


def _is_sqlite(editor: BaseDatabaseSchemaEditor) -> bool:
    if editor.connection.vendor not in ("sqlite", "postgresql"):
        raise NotSupportedError("Append-only tables need SQLite or PostgreSQL.")
    return editor.connection.vendor == "sqlite"


def _sqlite(table: str, unique_keys: Sequence[Sequence[str]]) -> list[str]:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
    matches = (" AND ".join(f"{column} = NEW.{column}" for column in key) for key in unique_keys)
    taken = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE {match})" for match in matches)
    return [
        f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}",
        f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}",
        # INSERT OR REPLACE deletes the old row without firing the delete trigger.
        f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} WHEN {taken} {refuse}",
    ]


def _postgresql(table: str) -> list[str]:
    refuse = f"EXECUTE FUNCTION {table}_refuse()"
    return [
        f"CREATE FUNCTION {table}_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"RAISE EXCEPTION '{table} is append-only' USING ERRCODE = 'integrity_constraint_violation'; END $$",
        f"CREATE TRIGGER {table}_no_change BEFORE UPDATE OR DELETE ON {table} FOR EACH ROW {refuse}",
        # Row triggers do not fire on TRUNCATE.
        f"CREATE TRIGGER {table}_no_truncate BEFORE TRUNCATE ON {table} FOR EACH STATEMENT {refuse}",
    ]
