"""A scene's picture as it may leave the lesson."""

from statlearn_app.drawing.image import Image, kind_of
from statlearn_app.drawing.metadata import without_metadata


def as_shown(picture: Image) -> Image:
    """It looks the same, and its file holds nothing else. A second pass changes nothing."""
    if kind_of(picture.data) == "svg":
        from statlearn_app.drawing.svg.unseen import without_unseen

        data = without_unseen(picture.data)
    else:
        data = without_metadata(picture.data)
    return picture if data == picture.data else Image(picture.name, data)
