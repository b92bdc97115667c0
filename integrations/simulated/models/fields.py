"""Columns and constraints that the simulated systems share."""

from decimal import Decimal
from enum import StrEnum
from typing import Any

from django.db import models

from finance.money import decimal_places

ID_LENGTH = 40
TEXT_LENGTH = 500


class ExactDecimalField(models.Field[Any, Any]):
    """A decimal stored as its digits, because SQLite turns an SQL decimal into a float."""

    def db_type(self, connection: Any) -> str:
        return "varchar(40)"

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Decimal | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> Decimal | None:
        if isinstance(value, float):
            raise TypeError(f"{self.name} takes a decimal or a string, never a float")
        return None if value is None else Decimal(value)

    def get_prep_value(self, value: Any) -> str | None:
        exact = self.to_python(value)
        return None if exact is None else f"{exact:.{decimal_places(exact)}f}"


class Origin(StrEnum):
    """Where a row came from. Only imported rows may be replaced by a later import."""

    IMPORTED = "imported"
    BOOKED = "booked"
    DAILY = "daily"


def check(name: str, condition: models.Q) -> models.CheckConstraint:
    return models.CheckConstraint(name=name, condition=condition)


def values_of(choices: type[StrEnum]) -> list[str]:
    return [choice.value for choice in choices]
