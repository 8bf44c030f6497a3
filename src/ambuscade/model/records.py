"""Copying a frozen record with some of its fields changed, and keeping what is worked out from one."""

import functools
from dataclasses import fields
from typing import TYPE_CHECKING

__all__ = ["cached_property", "replace"]

if TYPE_CHECKING:
    # The same call, so mypy checks each field's name and type.
    from dataclasses import replace
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        """Without the lock that Python 3.11 takes, which every record of a class shares."""

        def __get__(self, record, owner=None):
            if record is None:
                return self
            value = record.__dict__[self.attrname] = self.func(record)
            return value

    _FIELDS = {}

    def replace(record, /, **changes):
        """`dataclasses.replace` without `__init__`, which every step would otherwise run dozens of times.

        The record must not have slots.
        """
        kind = type(record)
        names = _FIELDS.get(kind) or _FIELDS.setdefault(kind, frozenset(field.name for field in fields(kind)))
        values = record.__dict__ | changes
        if len(values) > len(names):
            if not names.issuperset(changes):
                raise TypeError(f"{kind.__name__} has no field {', '.join(changes.keys() - names)}")
            # Cached properties were worked out from the old values.
            for derived in values.keys() - names:
                del values[derived]
        copy = object.__new__(kind)
        object.__setattr__(copy, "__dict__", values)
        return copy
