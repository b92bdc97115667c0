"""The kinds of event that the log holds."""

from django.db import connection

# DISTINCT would read the whole index. This steps from each kind to the next.
KINDS = """
WITH RECURSIVE kinds(kind) AS (
    SELECT MIN(kind) FROM audit_event
    UNION ALL
    SELECT (SELECT MIN(kind) FROM audit_event WHERE kind > kinds.kind) FROM kinds WHERE kind IS NOT NULL
)
SELECT kind FROM kinds WHERE kind IS NOT NULL
"""


def recorded_kinds() -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(KINDS)
        return [kind for (kind,) in cursor.fetchall()]
