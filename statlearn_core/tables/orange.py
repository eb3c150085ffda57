"""Orange's .tab: a line of names, a line of types and a line of roles above the data."""

from statlearn_core.tables.cells import number
from statlearn_core.tables.grid import Row, rectangular
from statlearn_core.tables.table import Table

_TYPES = frozenset(["c", "continuous", "numeric", "d", "discrete", "s", "string", "t", "time"])
_LABEL_ROLES = frozenset(["class", "c"])
_OTHER_ROLES = frozenset(["meta", "m", "ignore", "i", "weight", "w"])


def recognises(rows: list[Row]) -> bool:
    """A type may also be a list of a column's values."""
    types = rows[1][1] if len(rows) > 2 else []
    known = sum(cell in _TYPES for cell in types)
    return known > 1 and all(cell in _TYPES or " " in cell or not cell for cell in types)


def parse(rows: list[Row], notes: list[str]) -> Table:
    names, types, third = (cells for _, cells in rows[:3])
    has_roles = not any(number(cell) is not None for cell in third)  # a blank one is gone by now
    roles = [set(cell.split()) for cell in third[: len(names)]] if has_roles else []
    label = next((at for at, role in enumerate(roles) if role & _LABEL_ROLES), None)
    table = rectangular(rows[2 + has_roles :], list(names), notes, len(names), label)
    table.ignored = {at for at, role in enumerate(roles) if role & _OTHER_ROLES}
    table.ignored |= {at for at, kind in enumerate(types) if kind in ("s", "string")}
    return table
