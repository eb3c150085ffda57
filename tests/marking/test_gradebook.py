"""The teacher's sheet comes back with one column filled, and every other byte as it was."""

import pytest

from homework import CHOICE, attempt, download, file_of, lesson_of, save, scores_of
from statlearn_app.__main__ import main
from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.teaching.marking.gradebook.columns import Columns
from statlearn_app.teaching.marking.gradebook.filling import Filling
from statlearn_app.teaching.marking.gradebook.matching import NOBODY, choice_key
from statlearn_app.teaching.marking.gradebook.sheet import Sheet
from statlearn_app.teaching.marking.scores import Scores
from statlearn_core import InputError

# In each sheet, <1> and <0> stand where those marks belong.
MOODLE = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed"\n'
    '"Participant 12","Ada Lovelace",ada@example.edu,"Submitted for grading",<1>,10.00,Yes\n'
    '"Participant 13","Ada Lovelace",ada2@example.edu,"No submission",,10.00,Yes\n'
    '"Participant 14","Bo Li",bo@example.edu,"Submitted for grading",<0>,10.00,Yes\n'
)
GERMAN_MOODLE = (
    'ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Bewertung kann geändert werden"\n'
    'Teilnehmer/in14,"Bo Li",Abgegeben,<0>,"10,00",Ja\n'
    'Teilnehmer/in12,"Ada Lovelace",Abgegeben,<1>,"10,00",Ja\n'
)
CANVAS = (
    "Student,ID,SIS User ID,Section,Homework 1 (881),Current Score\r\n"
    ",,,,Manual Posting,\r\n"
    "    Points Possible,,,,1.00,(read only)\r\n"
    '"Lovelace, Ada",501,0071234,A,<1>,\r\n'
    '"Li, Bo",502,501,A,<0>,\r\n'
    '"=Oh, Cy",503,1E5,A,,\r\n'
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 1 Score] |7"\t'
    '"Week 3 [Total Pts: 1 Score] |81"\r\n'
    '"Lovelace"\t"Ada"\t"a_l"\t"0071234"\t""\t"<1>"\r\n'
    '"L"\t"Cy"\t"l"\t"0071235"\t""\t""\r\n'
    '"Li"\t"Bo"\t"bo"\t"0071236"\t""\t"<0>"'
)
OWN = (
    "Marks, autumn;;;\n\nFirst;Last;Number;Mark\nAda;Lovelace;0071234;<1>\nBo;Li;0071235;<0>\n"
    ";;;\nZoë;Wu;71234;\n"
)
NAMES = {
    "moodle": ("Ada Lovelace_12_assignsubmission_file/a", "Bo Li_14_assignsubmission_file/a"),
    "canvas": ("lovelaceada_501_9001_a", "libo_LATE_502_9002_a"),
    "blackboard": tuple(f"Week_3_{user}_attempt_2026-03-01-09-30-00_a" for user in ("a_l", "bo")),
    "gradescope": ("submission_1/a", "submission_2/a"),
    "plain": ("a", "b"),
}
LISTED = "".join(
    f"submission_{at}:\n  :submitters:\n  - :name: Someone\n    :sid: {sid}\n"
    for at, sid in ((1, "0071234"), (2, "0071235"))
)


def handed_in(folder, form="plain", typed=("lovelace, ADA", "0071235")):
    """The first is right, and the second wrong."""
    files = {
        f"{path}.statlearn": file_of(name, [attempt(name, CHOICE, chosen)], (CHOICE,))
        for path, name, chosen in zip(NAMES[form], typed, "21", strict=False)
    }
    return download(
        folder, files | ({"submission_metadata.yml": LISTED} if form == "gradescope" else {})
    )


def filling(source, text, name=None, encoding="utf-8", record=None):
    sheet = Sheet(text.replace("<1>", "").replace("<0>", "").encode(encoding))
    scores = Scores(scores_of(source).marked, record or MarkingRecord())
    return Filling(scores, sheet, columns := Columns(sheet), columns.named(name))


def filled(text):
    return text.replace("<1>", "1").replace("<0>", "0")


def listed(found, words):
    return next((names for sentence, names in found.report() if words in sentence), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("moodle", MOODLE),
        ("moodle", GERMAN_MOODLE),
        ("canvas", CANVAS),
        ("blackboard", BLACKBOARD),
        *((form, OWN) for form in ("moodle", "canvas", "gradescope", "plain")),
    ],
)
def test_only_the_marks_change(tmp_path, form, text, encoding):
    found = filling(handed_in(tmp_path, form), text, encoding=encoding)
    assert found.content() == filled(text).encode(encoding)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GERMAN_MOODLE, 'Abgegeben,"1,5","10,00"'),
        (MOODLE, ",1.5,10.00"),
        (OWN, "0071234;1,5\n"),
        ("Name,Note,Mark\nAda Lovelace\n", "Ada Lovelace,,1.5\n"),
        ('Name,Note,Mark\nAda Lovelace,"two\nlines, ""quoted""",7\n', '""quoted""",1.5\n'),
    ],
)
def test_a_mark_is_written_as_the_sheet_writes_numbers(tmp_path, text, expected):
    record = MarkingRecord(points={CHOICE.id: 1.5})
    assert (
        expected in filling(handed_in(tmp_path, "moodle"), text, record=record).content().decode()
    )


def test_whoever_has_no_mark_is_listed(tmp_path):
    text = CANVAS.replace("502,501,A,<0>", "599,501,A,").replace("Li, Bo", "Wu, Di")
    found = filling(handed_in(tmp_path, "canvas"), text.replace("<1>", "0.50"))
    assert listed(found, "match nobody") == ["libo (libo_LATE_502_9002_a.statlearn)"]
    assert [name.split(" · ")[0] for name in listed(found, "No file")] == ["Wu, Di", "=Oh, Cy"]
    assert listed(found, "replaced") == ["Lovelace, Ada · 0071234, who had 0.50"]
    assert found.content().decode() == filled(text)


@pytest.mark.parametrize(
    ("typed", "candidates"),
    [
        ("Sam Lee", ["Sam Lee · 1001", "Lee, Sam · 1002"]),
        ("Zoe Muller", ["Zoë Müller · 0071234"]),
        ("71234", ["Zoë Müller · 0071234"]),
        ("Zoë Müller (s71234)", ["Zoë Müller · 0071234"]),
        ("Ada", ["Ada · 1003", "Adam Oh · 1004"]),
    ],
)
def test_an_unclear_match_is_asked_about(tmp_path, typed, candidates):
    rows = "Sam Lee,1001", '"Lee, Sam",1002', "Zoë Müller,0071234", "Ada,1003", "Adam Oh,1004"
    text = "Name,Number,Mark\n" + "".join(f"{row},\n" for row in rows)
    source = handed_in(tmp_path, typed=[typed])
    found = filling(source, text)
    ((file, match),) = found.matches.items()
    assert found.content().decode() == text
    assert [found.labels[row] for row in match.candidates] == candidates
    answered = filling(source, text, record=MarkingRecord(rows={choice_key(file): candidates[-1]}))
    assert answered.totals == {match.candidates[-1]: 1}


def test_two_files_for_one_row_get_no_mark_until_one_is_chosen(tmp_path):
    source = handed_in(tmp_path, typed=("Bo Li", "0071235"))
    found = filling(source, OWN)
    first, second = map(choice_key, found.matches)
    assert not found.totals and len(listed(found, "each has one row")) == 2
    for rows, total in (({first: found.labels[1]}, 1), ({first: NOBODY}, 0), ({second: NOBODY}, 1)):
        assert filling(source, OWN, record=MarkingRecord(rows=rows)).totals == {1: total}


def test_the_worksheet_of_another_assignment_is_not_filled_by_names(tmp_path):
    found = filling(handed_in(tmp_path, "moodle"), MOODLE.replace("Participant 1", "Participant 7"))
    assert not found.totals and len(listed(found, "each has one row")) == 2


def test_a_name_that_a_student_typed_never_outranks_the_platform(tmp_path):
    found = filling(handed_in(tmp_path, "moodle", typed=("Bo Li", "Ada Lovelace")), OWN)
    assert found.content().decode() == filled(OWN)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Partner,Grade\nAda Lovlace,Xi Xu,\nXi Xu,Ada Lovelace,\n",
        "Lab partner,Student,Grade\nAda Lovelace,Xi Xu,\n",
        "Name,Tutor,Grade\nXi Xu,Ada Lovelace,\n",
        "First,Last,Partner first,Partner last,Grade\nXi,Xu,Ada,Lovelace,\nCy,Oh,Di,Wu,\n",
        "Number,Partner ID,Grade\n0071239,0071235,\n0071238,0071239,\n",
    ],
)
def test_a_column_that_names_someone_else_gives_no_mark(tmp_path, text):
    assert filling(handed_in(tmp_path), text).content().decode() == text


NUMBERED = (
    "No,Last,First,Number,Mark\n1,Chen,Wei,0071234,\n2,Chen,Wei,0071235,\n3,Wong,Lee,0071236,\n"
)


def test_a_chosen_row_follows_its_student_when_the_list_is_renumbered(tmp_path):
    source = handed_in(tmp_path, typed=["wei chen"])
    found = filling(source, NUMBERED)
    record = MarkingRecord(rows={choice_key(*found.matches): found.labels[0]})
    assert found.labels[0] == "Chen · Wei · 0071234"
    later = NUMBERED.replace("1,Chen,Wei,0071234,", "1,Chen,Amy,0071299,\n4,Chen,Wei,0071234,<1>")
    assert filling(source, later, record=record).content().decode() == filled(later)


@pytest.mark.parametrize(
    ("typed", "row"), [("3", None), ("Lee", None), ("Lee Wong", 2), ("Wei Chen (0071235)", 1)]
)
def test_a_place_in_the_list_or_a_first_name_is_only_a_hint(tmp_path, typed, row):
    (match,) = filling(handed_in(tmp_path, typed=[typed]), NUMBERED).matches.values()
    assert (match.row, match.candidates) == (row, (2,) if row is None else ())


@pytest.mark.parametrize(
    ("header", "own", "other", "typed"),
    [
        ("Title,A,Middle,B", "Ms,Ada,King,Lovelace", "Mr,Bo{0},,Li{0}", "Ada Lovelace"),
        ("First name,Last name", "José María,Gil", "Ana Luz{0},Paz{0}", "José María Gil"),
        ("Status,Student", "Late,Ada Lovelace", "Done{0},Bo Li{0}", "Ada Lovelace"),
        ("Family name,Given name", "Kim,Min", "Kim,Su{0}", "Min Kim"),
    ],
)
def test_a_whole_name_is_put_together_from_its_columns(tmp_path, header, own, other, typed):
    rows = [f"{header},Mark", f"{own},<1>", *(f"{other.format(letter)}," for letter in "abcdefgh")]
    text = "\n".join(rows)
    assert filling(handed_in(tmp_path, typed=[typed]), text).content().decode() == filled(text)


def test_an_excused_student_stays_excused(tmp_path):
    text = CANVAS.replace("<0>", "EX")
    found = filling(handed_in(tmp_path, "canvas"), text)
    assert found.content().decode() == filled(text) and listed(found, "excused") == ["Li, Bo"]


def test_the_maximum_is_heeded(tmp_path):
    source = handed_in(tmp_path, "moodle")
    assert any("expects marks out of 10" in text for text, _ in filling(source, MOODLE).report())
    with pytest.raises(InputError, match="Moodle would skip a total of 11"):
        filling(source, MOODLE, record=MarkingRecord(points={CHOICE.id: 11})).content()


TWO_COLUMNS = CANVAS.replace("Current Score", "Homework 2 (882)")


@pytest.mark.parametrize(
    ("text", "name", "column"),
    [
        (TWO_COLUMNS, "homework 2", 5),
        (TWO_COLUMNS, "Homework 1 (881)", 4),
        (BLACKBOARD, "Week 3", 5),
        ("Name,A,B\nAda,3,\n", None, 2),
        ("Mark,Name,Quiz\n,Ada,3\n", None, 0),
    ],
)
def test_a_column_is_found_by_its_name(text, name, column):
    assert Columns(Sheet(text.replace("<1>", "").replace("<0>", "").encode())).named(name) == column


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        (TWO_COLUMNS, None, "not clear which column.*“Homework 1 \\(881\\)”"),
        (CANVAS, "Homework 9", "No column is called “Homework 9”"),
        (CANVAS, "ID", "and not marks"),
        (CANVAS, "Student", "and not marks"),
        ("Name,Notes\nAda,\n", None, "not clear which column"),
        ("Name\nAda\n", None, "Add a column"),
        ("Name,Mark\n", None, "a row for each student"),
        ("", None, "a row for each student|no text"),
        ("PK\x03\x04", None, "workbook"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused(tmp_path, text, name, cause):
    with pytest.raises(InputError, match=cause):
        filling(handed_in(tmp_path), text, name)


def test_the_command_prints_the_sheet_and_lists_the_absent_apart(tmp_path, capsysbinary):
    own, sheet = save(tmp_path / "own.statlearn", lesson_of(CHOICE)), tmp_path / "sheet.csv"
    sheet.write_bytes(blank := BLACKBOARD.replace("<1>", "").replace("<0>", "").encode("utf-16"))
    flags = own, "--mark", handed_in(tmp_path, "blackboard"), "--gradebook", sheet
    assert main([*map(str, flags), "--column", "Week 3"]) == 0
    printed = capsysbinary.readouterr()
    assert printed.out == filled(BLACKBOARD).encode("utf-16") and sheet.read_bytes() == blank
    assert (
        "No file matches these students, so their cells stay:\n  L · Cy · l" in printed.err.decode()
    )
