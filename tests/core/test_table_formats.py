"""Workbooks, arrays, encodings, a second file of labels, and the limits on them."""

import bz2
import gzip
import io
import lzma
import pickle
import struct
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse

from statlearn_core import InputError
from statlearn_core.tables import parse_table, read_table
from statlearn_core.tables.grid import Reading, Undecided

X, Y = np.array([[1.5, 2], [3, -4], [1.234, 1], [7, 7]]), np.array([0, 1, 1, 0])
BOTH = np.column_stack([X, Y])
CSV = b"1.5,2,0\n3,-4,1\n1.234,1,1\n7,7,0\n"


def saved(save, *arrays, **named):
    save(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return file.getvalue()


def workbook(hidden="", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(sheets) - 1
    return saved(book.save)


def ods(rows):
    space = "urn:oasis:names:tc:opendocument:xmlns:"
    content = f'<office:document-content xmlns:office="{space}office:1.0" '
    content += f'xmlns:table="{space}table:1.0"><office:body><office:spreadsheet>'
    content += f'<table:table table:name="s">{rows}</table:table>'
    content += "</office:spreadsheet></office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(**{"mimetype": kind, "content_xml": content, "META-INF/manifest_xml": "<m/>"})


def ods_row(*cells, repeats=1):
    inside = "".join(f"<table:table-cell {cell}/>" for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{repeats}">{inside}</table:table-row>'


ONE = 'office:value-type="float" office:value="1"'


def assert_is_the_data(table):
    assert [table.numbers(at).tolist() for at in table.feature_columns] == X.T.tolist()
    assert table.classes(table.label_column).codes.tolist() == Y.tolist()


SAME = {
    "gz": gzip.compress(CSV),
    "bz2": bz2.compress(CSV),
    "xz": lzma.compress(CSV),
    "xz in two streams": lzma.compress(CSV[:12]) + lzma.compress(CSV[12:]),
    "text that starts like bz2": b"BZh9,b,k\n" + CSV,
    **{
        f"sparse npz, {kind}": saved(
            scipy.sparse.save_npz, scipy.sparse.coo_array(BOTH).asformat(kind)
        )
        for kind in ("csr", "csc", "coo")
    },
    "npy": saved(np.save, BOTH),
    "npy in a gz": gzip.compress(saved(np.save, np.asfortranarray(BOTH))),
    "npy with names": saved(np.save, np.rec.fromarrays([*X.T, Y], names="a,b,k")),
    "npz": saved(np.savez_compressed, y=Y, X=X),
    "npz unnamed": saved(np.savez, X, np.array(list("uvvu"))),
    "npz with a test set": saved(np.savez, X_test=-X, y_test=1 - Y, X_train=X, y_train=Y),
    "mat": saved(scipy.io.savemat, {"Xval": -X, "yval": 1 - Y, "X": X, "y": Y}),
    "mat, points in columns": saved(scipy.io.savemat, {"X": X.T, "Y": Y}, do_compression=True),
    "mat, sparse": saved(scipy.io.savemat, {"X": scipy.sparse.csc_array(X), "y": Y}),
    "mat, a struct": saved(scipy.io.savemat, {"data": {"X": X, "y": Y}}),
    "Octave": "# Created by Octave 8\n# name: A\n# type: matrix\n# rows: 4\n# columns: 3\n"
    + CSV.decode().replace(",", " "),
    "xlsx after a hidden sheet": workbook("old", old=(-BOTH).tolist(), new=BOTH.tolist()),
    "xlsx after a cover": workbook(cover=[["Homework", 3], ["due soon"]], data=BOTH.tolist()),
    "xlsx with unsaved totals": workbook(s=[*BOTH.tolist(), ["Total", "=SUM(B1:B4)"]]),
}


@pytest.mark.parametrize("form", SAME)
def test_every_format_gives_the_same_table(form):
    assert_is_the_data(parse_table(SAME[form]))


@pytest.mark.parametrize(
    ("arrays", "settled"),
    [
        ({"y": X[:, 1], "t": X[:, 0]}, X[:, 1]),
        ({"points": X, "kinds": Y}, Y),
        ({"weights": X[:, 0], "X": X, "y": Y}, Y),
        ({"ozone": X[:, 0], "day": X[:, 1]}, None),
        ({"points": X, "ozone": X[:, 0], "day": X[:, 1]}, None),
    ],
)
def test_arrays_settle_the_label_by_their_names_or_by_being_two(arrays, settled):
    table = parse_table(saved(np.savez, **arrays))
    assert ("is a guess" in " ".join(table.notes)) == (settled is None)
    assert settled is None or (table.numbers(table.label_column) == settled).all()


def test_another_sheet_or_array_can_be_chosen():
    for form, part in (("xlsx after a hidden sheet", "old"), ("mat", "Xval and yval")):
        assert part in parse_table(SAME[form]).grid.parts
        assert parse_table(SAME[form], Reading(part=part)).numbers(0)[0] == -1.5


@pytest.mark.parametrize(
    "labels",
    [b"0\n1\n1\n0", b"kind\nu\nv\nv\nu", b"0 1 1 0", b",0\n0,5\n1,7\n2,7\n3,5", saved(np.save, Y)],
)
def test_labels_in_a_second_file(tmp_path, labels):
    np.savetxt(tmp_path / "X", X)
    (tmp_path / "y").write_bytes(labels)
    assert_is_the_data(read_table(tmp_path / "X", labels=tmp_path / "y"))


@pytest.mark.parametrize(
    ("labels", "why"),
    [(b"0\n1\n1", "4 rows of features but 3 labels"), (CSV, "3 columns"), (b"", "labels: .*empty")],
)
def test_labels_that_do_not_fit(labels, why):
    with pytest.raises(InputError, match=why):
        parse_table(saved(np.save, X), labels=labels)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_no_pickle_is_ever_loaded(tmp_path):
    traps = np.array([Trap(tmp_path / "ran")] * 2)
    pickled = pickle.dumps(traps)
    for data in (pickled, gzip.compress(pickled), saved(np.save, traps), saved(np.savez, traps)):
        with pytest.raises(InputError, match="pickle"):
            parse_table(data)
    assert_is_the_data(parse_table(saved(np.savez, X=X, y=Y, notes=traps)))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (workbook(s=[["a", "b"], [1, "=A2*2"], [2, "=A3*2"]]), "B2 .* formula with no saved value"),
        (
            ods(ods_row(ONE, ONE) + ods_row(ONE, 'table:formula="of:=1+1"')),
            "formula with no saved value",
        ),
        (workbook(s=[[1, 2], [3, 4], [5, *[None] * 26, "=A1"]]), "AB3 .* no saved value"),
        (zipped(a_csv=CSV, b_csv=CSV), "zip archive, but no workbook"),
        (SAME["npy"][:-9], r"\.npy file, but is damaged"),
        *((SAME[form][:-9], rf"\.{form}.* file, but is damaged") for form in ("gz", "bz2", "xz")),
        (SAME["mat"][:-9], r"\.mat file, but is damaged"),
        (saved(np.save, np.zeros((2, 2, 2))), "one or two dimensions"),
        (
            saved(np.savez, format="csr", shape=[2, 2], data=[1.0], indices=[0], indptr=[0, 1, 0]),
            r"\.npz file, but is damaged",
        ),
        (saved(np.save, X * 1j), "real numbers"),
        (b"MATLAB 7.3".ljust(124) + b"\0\2IM", "-v7"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_are_true(data, why):
    with pytest.raises(InputError, match=why):
        parse_table(data)


@pytest.mark.parametrize(
    ("at", "byte"),
    [(176, 44), (176, 14), (177, 255), (144, 5), (145, 8)],
    ids=["no type", "a matrix as numbers", "a huge type", "called sparse", "called complex"],
)
def test_a_damaged_mat_file_does_not_crash_its_library(at, byte):
    """The places are those of X's flags and of its numbers' type, by MATLAB's format."""
    data = bytearray(saved(scipy.io.savemat, {"X": X, "y": Y}))
    data[at] = byte
    with pytest.raises(InputError, match="damaged"):
        parse_table(bytes(data))


def promising_npy():
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**4)}
    return saved(np.lib.format.write_array_header_1_0, header)


def far_apart_xlsx():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000"] = 1
    return saved(book.save)


def far_apart_xls():
    """Its last text is moved to the last cell that the format can name."""
    data = bytearray((Path(__file__).parents[1] / "forms" / "sheet.xls").read_bytes())
    struct.pack_into("<HH", data, data.rindex(b"\xfd\x00\x0a\x00") + 4, 65535, 255)
    return bytes(data)


HUGE = 65 * 1024**2
BOMBS = {
    "gz": lambda: gzip.compress(bytes(HUGE), 1),
    "bz2": lambda: bz2.compress(bytes(HUGE // 65)) * 65,
    "xz": lambda: lzma.compress(bytes(HUGE), preset=0),
    "sparse npz": lambda: saved(scipy.sparse.save_npz, scipy.sparse.csc_array((10**8, 100))),
    "npz": lambda: zipped(a_npy=bytes(HUGE)),
    "npy": promising_npy,
    "mat": lambda: saved(scipy.io.savemat, {"X": np.zeros(HUGE, np.uint8)}, do_compression=True),
    "sparse mat": lambda: saved(scipy.io.savemat, {"X": scipy.sparse.csc_array((10**8, 100))}),
    "ods": lambda: ods(ods_row(f'{ONE} table:number-columns-repeated="9999"', repeats=10**6)),
    "xlsx": far_apart_xlsx,
    "xls": far_apart_xls,
}


@pytest.mark.sample(2)
@pytest.mark.parametrize("form", BOMBS)
def test_a_small_file_that_unpacks_beyond_the_limits_is_refused_at_once(form, monkeypatch):
    # calamine's memory would not be traced. It fills out an .xlsx sheet only when asked for it.
    late = ".get_sheet_by_name" if form == "xlsx" else ""
    monkeypatch.delattr(f"python_calamine.CalamineWorkbook{late}")
    data = BOMBS[form]()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit"):
            parse_table(data)
        assert tracemalloc.get_traced_memory()[1] < 10 * 1024**2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "größe,höhe,qualité"),
        ("cp1251", "длина,ширина,класс"),
        ("gb18030", "长度,宽度,类别"),
        ("cp932", "長さ,たかさ,クラス"),
        ("utf-32", "größe,b,k"),
    ],
)
def test_encodings_are_told_and_named(encoding, names):
    table = parse_table(f"{names}\n{CSV.decode()}".encode(encoding))
    assert (",".join(table.names), table.read_as.encoding) == (names, encoding)
    assert ("encoding" in " ".join(table.notes)) != encoding.startswith("utf")


def prices(count, head="cost;area;class", cell="{}"):
    rows = (f"{cell.format(100 + 7 * k % 900)};{k * k % 97}.5;{k % 2}" for k in range(count))
    return "\r\n".join([head, *rows])


@pytest.mark.parametrize("count", [3, 150, 3000])
@pytest.mark.parametrize(
    ("encoding", "head"),
    [
        ("cp1252", "Größe;Gewicht;Klasse"),
        ("cp1252", "año;tamaño;clase"),
        ("cp1252", "durée;âge;catégorie"),
        ("cp1250", "délka;šířka;třída"),
        ("cp1253", "μήκος;πλάτος;κλάση"),
        ("cp949", "길이;너비;종류"),
    ],
)
def test_the_length_of_a_file_does_not_change_its_encoding(encoding, head, count):
    assert parse_table(prices(count, head).encode(encoding)).names == head.split(";")


def test_one_accent_at_the_end_of_a_long_file_counts():
    table = parse_table(f"{prices(50_000)}\r\n1;2;müde".encode())
    assert table.classes("class").names[-1] == "müde"


@pytest.mark.parametrize("count", [3, 3000])
@pytest.mark.parametrize(
    ("encoding", "cell"), [("cp1252", "£{}"), ("mac-roman", "€{}"), ("cp850", "{}°C")]
)
def test_a_code_page_that_spoils_a_column_is_left_to_the_user(encoding, cell, count):
    data = prices(count, "price;area;sold", cell).encode(encoding)
    with pytest.raises(Undecided, match="Choose the encoding") as asked:
        parse_table(data)
    assert asked.value.field == "encoding"
    assert parse_table(data, Reading(encoding)).numbers("price")[:3].tolist() == [100, 107, 114]


def test_so_is_one_that_spoils_the_file_of_labels():
    with pytest.raises(Undecided, match="Choose the encoding"):
        parse_table(saved(np.save, X), labels="price\n€5\n€7\n€9\n€8".encode("mac-roman"))


def test_an_encoding_can_be_given(tmp_path):
    path = tmp_path / "old.csv"
    path.write_bytes("größe,b,k\n".encode("mac-roman") + CSV)
    assert read_table(path, encoding="mac-roman").names[0] == "größe"
    with pytest.raises(Undecided, match="not UTF-8 text"):
        read_table(path, encoding="utf-8")
    with pytest.raises(InputError, match="no encoding called"):
        read_table(path, encoding="runes")
