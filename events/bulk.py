"""Many rows in one statement."""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Connection, Table, TextClause, insert, text

from events.chain import as_json


def insert_all(connection: Connection, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
    """In their order. All must have the same columns, and none may hold bytes."""
    if rows and connection.dialect.name == "postgresql":
        connection.execute(_insert_from_json(table, tuple(rows[0])), {"rows": as_json(rows)})
    elif rows:
        connection.execute(insert(table), rows)


@cache
def _insert_from_json(table: Table, columns: tuple[str, ...]) -> TextClause:
    """psycopg's own way runs a statement for each row, which is several times slower."""
    names = ", ".join(f'"{column}"' for column in columns)
    return text(
        f"INSERT INTO {table.name} ({names}) "
        f"SELECT {names} FROM json_populate_recordset(CAST(NULL AS {table.name}), CAST(:rows AS json))"
    )
