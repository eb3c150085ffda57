"""A picture or a PDF's page looks on a slide as it does in a viewer."""

import struct
from io import BytesIO

import numpy as np
import PIL.Image
import pytest
from PySide6.QtGui import QColorSpace

from slide_files import file_of
from statlearn_app.teaching.importing import deck, pictures
from statlearn_core import InputError

GREYS = np.array([[0, 50, 100], [150, 200, 250]], np.uint8)
# EXIF says on which sides of the scene the stored first row and first column lie.
AS_STORED = {
    1: GREYS,
    2: GREYS[:, ::-1],
    3: GREYS[::-1, ::-1],
    4: GREYS[::-1],
    5: GREYS.T,
    6: GREYS[:, ::-1].T,
    7: GREYS[::-1, ::-1].T,
    8: GREYS[::-1].T,
}


def pixels(picture, kind="PNG", **options):
    stored = PIL.Image.open(BytesIO(pictures.from_bytes(file_of(picture, kind, **options))))
    assert stored.mode == "RGB" and not stored.info.keys() & {"icc_profile", "exif"}
    return np.asarray(stored).astype(int)


def profile_of(space):
    return bytes(space.iccProfile().data())


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("orientation", AS_STORED)
def test_every_orientation_is_undone_once(kind, orientation):
    exif = PIL.Image.Exif()
    exif[0x112] = orientation
    shown = pixels(PIL.Image.fromarray(AS_STORED[orientation]), kind, exif=exif)
    assert shown[..., 0].tolist() == GREYS.tolist()


def test_an_odd_tag_does_not_stop_a_photograph_from_being_turned():
    turned, resolution_as_text = (0x112, 3, 1, b"\6\0\0\0"), (0x11A, 2, 4, b"n/a\0")
    tags = b"".join(struct.pack("<HHI4s", *tag) for tag in (turned, resolution_as_text))
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert pixels(PIL.Image.new("RGB", (40, 20)), "JPEG", exif=exif).shape == (40, 20, 3)


@pytest.mark.parametrize(
    "notes",
    [
        {"exif": b"Exif\0\0nonsense"},
        {"exif": b"Exif\0\0II*\0\1"},
        {"icc_profile": b"nonsense"},
        {"icc_profile": profile_of(QColorSpace(QColorSpace.NamedColorSpace.AdobeRgb))},  # no grey
    ],
    ids=["tags", "short tags", "profile", "another mode's profile"],
)
def test_damaged_notes_leave_the_picture_as_it_is(notes):
    assert pixels(PIL.Image.fromarray(GREYS), **notes)[..., 0].tolist() == GREYS.tolist()


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGB", "PNG"), ("RGBA", "PNG"), ("P", "PNG"), ("RGB", "TIFF")]
)
def test_a_macs_screenshot_keeps_its_colours(mode, kind):
    """sRGB's red is (0.9175, 0.2003, 0.1386) in Display P3."""
    red = PIL.Image.new("RGB", (8, 8), (234, 51, 35)).quantize().convert(mode)
    profile = profile_of(QColorSpace(QColorSpace.NamedColorSpace.DisplayP3))
    assert pixels(red, kind, icc_profile=profile)[4, 4] == pytest.approx((255, 0, 0), abs=3)


def test_a_grey_profile_is_followed():
    """A fifth of the light is 1.055 · 0.2^(1/2.4) − 0.055 = 0.4845 in sRGB."""
    white = QColorSpace(QColorSpace.NamedColorSpace.SRgb).whitePoint()
    linear = profile_of(QColorSpace(white, QColorSpace.TransferFunction.Linear))
    shown = pixels(PIL.Image.new("L", (8, 8), 51), "JPEG", icc_profile=linear)
    assert shown[4, 4] == pytest.approx([255 * 0.4845] * 3, abs=1.5)


@pytest.mark.parametrize(
    ("values", "kind", "greys"),
    [
        ([0.2, 0.4, 0.8], np.float32, [51, 102, 204]),
        ([-10, 0, 40], np.float32, [0, 51, 255]),
        ([0, 51, 255], np.float32, [0, 51, 255]),
        ([0.2, np.nan, np.inf, -np.inf], np.float32, [51, 255, 255, 0]),
        ([np.nan], np.float32, [255]),
        ([100, 120, 200], np.int32, [0, 51, 255]),
        ([0, 257 * 51, 257 * 102], ">u2", [0, 51, 102]),
    ],
)
def test_deep_greys_are_scaled_and_not_clipped(values, kind, greys):
    picture = PIL.Image.fromarray(np.array([values], kind))
    assert pixels(picture, "TIFF")[0, :, 0].tolist() == greys


def test_a_tiff_that_cannot_be_read_is_not_said_to_be_no_tiff():
    floats = file_of(PIL.Image.new("F", (4, 4)), "TIFF")
    bits = struct.pack("<HHIH", 258, 3, 1, 32)
    with pytest.raises(InputError, match="a kind that cannot be read"):
        pictures.from_bytes(floats.replace(bits, struct.pack("<HHIH", 258, 3, 1, 64)))


def test_what_is_typed_into_a_form_is_on_the_slide():
    form = b"""%PDF-1.4
1 0 obj <</Type/Catalog /Pages 2 0 R /AcroForm <</Fields [4 0 R] /NeedAppearances true>> >> endobj
2 0 obj <</Type/Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type/Page /Parent 2 0 R /MediaBox [0 0 400 300] /Annots [4 0 R]>> endobj
4 0 obj <</Type/Annot /Subtype/Widget /FT/Tx /T(name) /V(TYPED) /F 4 /Rect [20 200 380 280]
  /DA(/Helv 40 Tf 0 g)>> endobj
trailer <</Root 1 0 R>>"""

    def ink(text):
        (scene,) = deck.scenes_of(form.replace(b"TYPED", text))
        return (np.asarray(PIL.Image.open(BytesIO(scene.pictures[0].data))) < 100).sum()

    assert ink(b"") == 0 < ink(b"M") < ink(b"MMM")
