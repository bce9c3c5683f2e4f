"""Queries that every move makes, without the cost of building them afresh.

The ORM takes several times longer to build one of these than the database takes to answer it.
"""

from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def rows_where(model: type[M], field: str, value: str | int) -> list[M]:
    """The same as ``list(model.objects.filter(field=value))``."""
    return list(model._base_manager.raw(_select(model, field), [value]))


def touch(model: type[models.Model], pk: Any, version: int) -> bool:
    """Lock a row, on any database, if it is still at this version."""
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {table} SET version = version WHERE id = %s AND version = %s", [pk, version]
        )
        return bool(cursor.rowcount)


def save_fields(row: models.Model, fields: list[Any]) -> None:
    """The same as ``row.save(update_fields=...)``, without signals."""
    with connection.cursor() as cursor:
        quote = cursor.db.ops.quote_name
        columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
        values = [
            field.get_db_prep_save(field.value_from_object(row), cursor.db) for field in fields
        ]
        table = quote(row._meta.db_table)
        cursor.execute(f"UPDATE {table} SET {columns} WHERE id = %s", [*values, row.pk])


@cache
def _select(model: type[models.Model], field: str) -> str:
    return model._base_manager.filter(**{field: 1}).query.sql_with_params()[0]
