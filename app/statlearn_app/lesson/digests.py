"""A short name for some values and a lab's state. Saved files hold these, so none may change."""

import hashlib
import re
from collections.abc import Iterable

import msgspec

from statlearn_app.drawing.points import PointState


def digest(parts: Iterable[object], state: msgspec.Struct | None) -> str:
    """Defaults are left out, so that a field that is added to the state later changes nothing."""
    given = {
        field.name: value
        for field in (msgspec.structs.fields(state) if state else ())
        if field.name != "points" and (value := getattr(state, field.name)) != field.default
    }
    listed = [*parts, sorted(given.items())]
    data = re.sub(rb"\.0\b", b"", msgspec.json.encode(listed))  # 2 is read back as 2.0
    if isinstance(state, PointState):
        data += state.points.xy.astype("<f8").tobytes() + (state.points.labels > 0).tobytes()
    return hashlib.sha256(data).hexdigest()[:12]
