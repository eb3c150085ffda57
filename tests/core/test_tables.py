import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_core import InputError
from statlearn_core.tables import read_points
from support import COURSE_FILES, needs_course_files

POINTS, LABELS = [[1.5, -2], [0.25, 3], [4, 5.5]], [-1, 1, 1]
CLEAN = "1.5,-2,0\n0.25,3,1\n4,5.5,1\n"

SAME_DATA = {
    "commas": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "padded spaces": "  1.5   -2  -1.0e+00\n  0.25   3   1.0e+00\n  4  5.5   1.0e+00",
    "spaces after commas": CLEAN.replace(",", ", "),
    "semicolons and decimal commas": "a;b;c\n1,5;-2;0\n0,25;3;1\n4;5,5;1\n",
    "spaces and decimal commas": "1,5 -2 0\n0,25 3 1\n4 5,5 1\n",
    "quoted decimal commas": '"1,5",-2,0\n"0,25",3,1\n4,"5,5",1\n',
    "words": "width,leaf length,kind\n1.5,-2,cat\n0.25,3,Dog\n4,5.5, dog\n",
    "words with spaces": "1.5,-2,big cat\n0.25,3,small dog\n4,5.5,small dog\n",
    "yes and no": "1.5 -2 no\n0.25 3 yes\n4 5.5 YES\n",
    "bare signs": "1.5,-2,-\n0.25,3,+\n4,5.5,+\n",
    "spellings of one": "1.5,-2,-1\n0.25,3,+1\n4,5.5,1.0\n",
    "label first": "0,1.5,-2\n1,0.25,3\n1,4,5.5\n".replace("0,1.5", "class,a,b\n0,1.5"),
    "row names": '"a","b","c"\n"1",1.5,-2,0\n"2",0.25,3,1\n"3",4,5.5,1\n',
    "title, comments, blanks": "Lab results 2024\n\nx,y,c\n# checked\n" + CLEAN + ",,\n",
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "full-width digits": CLEAN.replace("25", "２５"),
    "accents, composed or not": "1.5,-2,a\n0.25,3,é\n4,5.5,e\u0301\n",
    "true minus": CLEAN.replace("-", "−"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 unmarked": CLEAN.encode("utf-16-le"),
    "Windows-1252": ("größe,b,c\r\n" + CLEAN).encode("cp1252"),
}


def read(folder, content):
    path = folder / "data.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_points(path)


@pytest.mark.parametrize("form", SAME_DATA)
def test_every_form_gives_the_same_points(tmp_path, form):
    data = read(tmp_path, SAME_DATA[form])
    assert (data.points.tolist(), data.labels.tolist()) == (POINTS, LABELS)


@pytest.mark.parametrize("spelling", ["1,200.5", "1.200,5", "1 200,5", "1'200.5"])
def test_thousands_separators(tmp_path, spelling):
    assert read(tmp_path, f"{spelling};2;0\n3;4;1\n").points[0, 0] == 1200.5


def test_names_are_kept(tmp_path):
    data = read(tmp_path, SAME_DATA["words"])
    assert (data.feature_names, data.class_names) == (("width", "leaf length"), ("cat", "Dog"))


def test_skipped_rows_are_named(tmp_path):
    data = read(tmp_path, CLEAN + "NA,1,1\n2,2,\n")
    assert data.points.tolist() == POINTS
    assert data.notes == ("Skipped 2 with a missing value: lines 4, 5.",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "1,2\n", "Line 4: expected 3 values, found 2"),
        (CLEAN + "1,two,1\n", "Line 4: “two” is not a number"),
        (CLEAN + "7,8,2\n", "Line 4: “2” is a third label"),
        (CLEAN + "1e13,0,1\n", "Line 4: 1e13 is beyond the limit"),
        ("7,2,3,4,1\n5,6,7,8,0\n", "Line 1: expected 3 values .*found 5"),
        ("just\nsome words\n", "Line 2: expected numbers"),
        ("a,b,c\nabout 1,2,cat\n3,4,dog\n", "Line 2: “about 1” is not a number"),
        ("1,200\t2.5\t0\n3.25\t4\t1\n", "Line 1: “1,200” may be a decimal or thousands"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"),
    ],
)
def test_unreadable_files_name_the_line_and_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(InputError, match=r"No such file|cannot find"):
        read_points(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        read_points(tmp_path)


@given(st.integers(0, len(CLEAN)), st.integers(0, 6), st.text('01.,;"\t \n-e#a', max_size=6))
def test_a_damaged_file_is_read_or_refused(tmp_path, at, removed, inserted):
    try:
        data = read(tmp_path, CLEAN[:at] + inserted + CLEAN[at + removed :])
    except InputError:
        return
    assert data.points.shape == (len(data.labels), 2)


@needs_course_files
@pytest.mark.parametrize("name", ["ex2data1.txt", "in.dta"])
def test_course_files(name):
    manifest = json.loads((COURSE_FILES / "manifest.json").read_text("utf-8"))["files"]
    entry = next(entry for entry in manifest if entry["file"] == name)
    data = read_points(COURSE_FILES / name)
    assert data.points.sum(axis=0) == pytest.approx(entry["feature_sums_over_complete_rows"])
    assert (data.labels > 0).sum() == entry["class_counts"]["1"]
