"""Copying the frozen dataclasses that the rules work on."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the fields for this one only.
else:

    def replace(value: object, /, **changes: object) -> object:
        """`dataclasses.replace` at a tenth of its cost, for a class with no `__post_init__` or cache."""
        fields = value.__dict__ | changes
        if len(fields) != len(value.__dict__):
            raise TypeError(f"{type(value).__name__} has no field {min(changes.keys() - vars(value))}")
        copy = object.__new__(type(value))
        copy.__dict__.update(fields)
        return copy
