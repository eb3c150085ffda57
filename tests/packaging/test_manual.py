"""The manual's links lead somewhere, and its example lesson works as the guide says."""

import re

from homework import hand_in, table
from statlearn_app.__main__ import _parser, main
from statlearn_app.shell.cli.lessons import opened_lesson
from support import ROOT

DOCS = ROOT / "docs"
EXAMPLE = DOCS / "example-lesson.md"
PAGES = sorted({*ROOT.glob("*.md"), *DOCS.glob("*.md")} - {EXAMPLE})
FENCED = re.compile(r"^ *(`{3,})(\w*)[^\n]*\n(.*?)^ *\1$", re.MULTILINE | re.DOTALL)


def text_of(path):
    return path.read_text("utf-8")


def anchors_of(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text_of(path)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each as a file and an anchor, apart from those in code and those to the web."""
    prose = re.sub(r"(`+)(?s:.+?)\1", "", FENCED.sub("", text_of(page)))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#?]*)(?:\?plain=1)?#?([^)]*)\)", prose):
        yield (page.parent / name).resolve() if name else page.resolve(), anchor


def test_every_link_leads_to_a_file_and_a_heading():
    links = [(page.name, *link) for page in PAGES for link in links_of(page)]
    broken = [
        f"{page}: {target.name}#{anchor}"
        for page, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert links and broken == []


def test_the_index_lists_every_page_and_every_picture_is_shown():
    index = (DOCS / "README.md").resolve()
    listed = {target for target, _ in links_of(index)}
    assert {page.resolve() for page in DOCS.glob("*.md")} - listed == {index}
    shown = {target for page in PAGES for target, _ in links_of(page)}
    assert {picture.resolve() for picture in DOCS.glob("pictures/*")} - shown == set()


def test_the_readme_lists_every_flag():
    def flags(text):
        return set(re.findall(r"\[(--[a-z-]+)", text))

    assert flags(text_of(ROOT / "README.md")) == flags(_parser().format_usage())


def test_the_guide_quotes_the_whole_example():
    guide = text_of(DOCS / "teaching.md") + text_of(DOCS / "homework.md")
    quoted = [code for _, language, code in FENCED.findall(guide) if language == "markdown"]
    assert "\n".join(quoted) == text_of(EXAMPLE).partition("+++\n\n")[2]


def test_the_example_has_no_fault_and_can_be_handed_out_and_marked(tmp_path):
    assert main([str(EXAMPLE), "--check"]) == 0
    assert main([str(EXAMPLE), "--student-copy", str(tmp_path / "homework.statlearn")]) == 0
    lesson = opened_lesson(EXAMPLE).lesson
    hand_in(tmp_path / "in" / "a.statlearn", "s1001", attempts=(), scenes=lesson.scenes)
    (row,) = table(tmp_path / "in", lesson)
    assert (row["marks"], row["out of"]) == (["0", "0", "0"], "4")
