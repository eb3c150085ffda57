"""A published page as its readers meet it."""

import re
from io import BytesIO

import numpy as np
import PIL.Image
import pytest

from browsing import SIZES, chromium, reading, sideways, swipe
from published import LESSON, lesson_in, published
from statlearn_app.drawing.palettes import DARK, LIGHT
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.sweep


@pytest.fixture(scope="module")
def browser():
    with chromium() as found:
        yield found


@pytest.fixture(scope="module")
def full(application, tmp_path_factory):
    return published(lesson_in(tmp_path_factory.mktemp("full")), "--with-answers")


@pytest.fixture
def page(browser, full):
    with reading(browser, full, address="scene-four") as opened:
        yield opened


def pixels(part):
    return np.asarray(PIL.Image.open(BytesIO(part.screenshot())).convert("RGB"), dtype=int)


def count_of(code, picture):
    return int((picture == [*bytes.fromhex(code[1:])]).all(axis=2).sum())


@pytest.mark.parametrize(
    ("size", "is_beside"), [("phone", False), ("tablet", False), ("laptop", True)]
)
def test_words_stand_beside_their_picture_or_above_it(browser, full, size, is_beside):
    with reading(browser, full, size, "scene-four") as page:
        words, figure = (
            page.locator(f"#scene-four {one}").bounding_box() for one in (".text", "figure")
        )
        assert (words["x"] + words["width"] <= figure["x"]) == is_beside
        assert (words["y"] + words["height"] <= figure["y"]) != is_beside
        assert sideways(page) == 0
        expect(page.locator("#scene-four")).to_contain_text("A line can make 14 of the labellings.")


def test_the_contents_lead_to_a_scene_and_the_browser_keeps_the_place(browser, full):
    with reading(browser, full) as page:
        expect(page.locator("#scene-four")).to_be_hidden()
        page.get_by_role("navigation").get_by_role("link", name="A number").click()
        expect(page.locator("#scene-number h3")).to_be_in_viewport()
        page.locator("#scene-order").evaluate("scene => scene.scrollIntoView()")
        page.wait_for_url("**#scene-order")
        page.goto("about:blank")
        page.goto(full.as_uri())
        page.get_by_role("link", name="Go on with “An order”").click()
        expect(page.locator("#scene-order h3")).to_be_in_viewport()


def test_the_place_outlasts_turning_a_phone_and_a_visit_to_the_glossary(browser, full):
    with reading(browser, full, "phone", "scene-four") as page:
        hint = page.locator("#scene-choice").get_by_text("Hint", exact=True)
        hint.evaluate("hint => scrollBy(0, hint.getBoundingClientRect().top - 200)")
        page.wait_for_url("**#scene-choice")
        page.set_viewport_size({"width": 740, "height": 360})
        expect(hint).to_be_in_viewport()
        top = hint.bounding_box()["y"]
        page.get_by_role("link", name="Glossary").click()
        expect(hint).to_be_hidden()
        page.go_back()
        expect(hint).to_be_in_viewport()
        assert hint.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_setting_beside_a_run_that_has_not_begun_is_shown_at_its_end(
    application, browser, tmp_path
):
    lesson = LESSON.replace("hide=evidence .walk", "hide=evidence controls=ties")
    with reading(browser, published(lesson_in(tmp_path, lesson)), address="scene-run") as page:
        scene = page.locator("#scene-run")
        steps = scene.get_by_role("slider")
        for option in (1, 0):
            scene.get_by_role("combobox").select_option(index=option)
        expect(scene).to_contain_text("there have been 4 updates")
        expect(steps).to_have_value("9")
        expect(scene).to_contain_text("one at a time")


def test_a_term_opens_its_entry_in_the_glossary(page):
    page.locator("#scene-four").get_by_role("link", name="shattering").click()
    expect(page.get_by_role("dialog").locator("dt")).to_have_text(re.compile("shattering", re.I))
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_pictures_follow_the_theme_which_is_the_systems_until_one_is_chosen(browser, full):
    with reading(browser, full, address="scene-four", color_scheme="dark") as page:
        figure = page.locator("#scene-four .figure").first
        for shown, other in ((DARK, LIGHT), (LIGHT, DARK)):
            picture = pixels(figure)
            for colour in ("paper", "positive", "negative"):
                assert count_of(shown[colour], picture) > 100 > count_of(other[colour], picture)
            page.locator("#theme").click()
            page.reload()


@pytest.mark.parametrize("how", ["hover", "focus", "tap"])
def test_a_phrase_lights_its_points(browser, full, how):
    with reading(browser, full, "tablet" if how == "tap" else "laptop", "scene-four") as page:
        halo = page.locator("#scene-four .halo").first
        expect(halo).to_be_hidden()
        getattr(page.get_by_text("one diagonal"), how)()
        expect(halo).to_be_visible()
        # A is at the upper left, and C at the lower right.
        a, c = (ring.bounding_box() for ring in halo.locator("circle").all())
        assert c["x"] - a["x"] == pytest.approx(c["y"] - a["y"], abs=1) and c["x"] > a["x"] + 50


def test_a_slider_brings_its_picture_its_numbers_and_the_reply(page):
    scene = page.locator("#scene-degree")
    expect(scene).to_contain_text(
        "The degree is 0, and the training error is ≈ 2.25."
    )  # the variance
    flat = scene.locator(".shot").inner_html()
    scene.get_by_role("slider").press("ArrowRight")
    # The line 0.1 + 6x leaves 0.3, 0.1, −1.1 and 0.7.
    expect(scene).to_contain_text("The degree is 1, and the training error is ≈ 0.45.")
    expect(scene.get_by_role("status")).to_have_text("Go on.")
    assert scene.locator(".shot").inner_html() != flat
    for _ in range(2):
        scene.get_by_role("button", name="Degree: on").click()
    expect(scene.get_by_role("status")).to_have_text("With degree 3 it meets them all.")
    expect(scene.get_by_text("The text was written for 0.")).to_be_visible()
    scene.get_by_role("button", name="Reset").click()
    expect(scene).to_contain_text("The degree is 0")
    expect(scene).to_contain_text("Here you can use the slider. Any other control")


def test_a_run_can_be_stepped_through(page):
    scene = page.locator("#scene-run")
    scene.get_by_role("slider").press("Home")
    expect(scene.locator(".headline").last).to_contain_text("learns by correcting its mistakes")
    scene.get_by_role("button", name="Play").click()
    expect(scene.get_by_role("slider")).to_have_value("9", timeout=30_000)
    expect(scene.get_by_role("button", name="Play")).to_have_attribute("aria-pressed", "false")
    expect(scene.locator(".headline").last).to_contain_text("4 updates")
    expect(scene.locator(".words").last).to_contain_text("there have been 4 updates")
    expect(scene.get_by_role("img", name=re.compile(r"A \(")).last).to_be_visible()


def test_a_prediction_is_answered_and_then_the_picture_tells(page):
    scene = page.locator("#scene-guess")
    expect(scene.locator(".headline")).to_be_hidden()
    scene.get_by_role("radio", name="Surely").check()
    expect(scene.get_by_role("status")).to_contain_text("It turns out otherwise.B lies between")
    expect(scene.get_by_text("Only 6 labellings are possible.")).to_be_visible()
    expect(scene.locator(".headline")).to_be_visible()
    assert scene.locator("figure:visible").count() == 1


def test_a_choice_has_hints_and_feedback_and_is_remembered(page):
    scene = page.locator("#scene-choice")
    scene.get_by_text("Hint", exact=True).click()
    expect(scene.get_by_text("Who picks the points?")).to_be_visible()
    expect(scene.get_by_text("You do.")).to_be_hidden()
    scene.get_by_role("radio", name="Something").check()
    expect(scene.get_by_role("status")).to_contain_text("Not yet.KEYFEEDBACK")
    expect(scene.get_by_text("KEYANSWER")).to_be_hidden()
    page.keyboard.press("ArrowDown")
    page.reload()
    expect(scene.get_by_role("radio", name="Nothing")).to_be_checked()
    expect(scene.get_by_role("status")).to_contain_text("Solved.")
    expect(scene.get_by_text("KEYANSWER")).to_be_visible()
    scene.get_by_role("radio", name="Something").check()
    expect(scene.locator(".key")).to_be_visible()


def test_two_questions_in_the_same_words_keep_their_own_answers(application, browser, tmp_path):
    asked = "## Case {0} {{#q{0}}}\n\n::: predict\nIs it so?\n\n- [x] Yes\n- [ ] No\n:::\n"
    path = published(lesson_in(tmp_path, asked.format(1) + asked.format(2)))
    with reading(browser, path, address="scene-q1") as page:
        page.get_by_role("radio").first.check()
        page.reload()
        expect(page.get_by_role("radio", checked=True)).to_have_count(1)


def test_a_number_is_a_decimal_or_a_fraction(page):
    for anchor, typed, reply in [
        ("number", "3/8", "Solved."),
        ("number", " 6 / 16 ", "Solved."),
        ("number", "0,375", "Solved."),
        ("number", ".3768", "Solved."),  # within 0.5%
        ("number", "3.75E-1", "Solved."),
        ("number", "0.377", "Not yet."),
        ("number", "−3/8", "Not yet."),
        ("number", "5/8", "Not yet.KEYSLIP"),
        ("number", "1,000", "can be read in two ways. Type 1000 or 1.000."),
        ("number", "3/0", "cannot have 0"),
        ("number", "1 3/8", "Type a decimal"),
        ("number", "37.5%", "Type a decimal"),
        ("count", str(2**60 + 1), "Not yet."),
        ("count", "1.152921504606846976e18", "with all its digits"),
        ("count", f"+0{2**60}", "Solved."),
    ]:
        scene = page.locator(f"#scene-{anchor}")
        scene.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(scene.get_by_role("status")).to_contain_text(reply)


def test_each_order_of_a_proof_is_judged_by_what_its_steps_need(page):
    scene = page.locator("#scene-order")
    for order in (
        "So First Next",
        "First So Next",
        "First Next So",
        "Next So First",
        "Next First So",
    ):
        for word in reversed(order.split()):
            for _ in range(2):
                scene.locator(".steps li", has_text=word).get_by_label("up").click()
        scene.get_by_role("button", name="Check").click()
        is_right = order.endswith("So")
        expect(scene.get_by_role("status")).to_contain_text("Solved." if is_right else "KEYSTEP")
        assert scene.locator(".early").count() == (not is_right)


def test_a_construction_shows_its_solution_on_request_and_offers_the_lesson(page):
    scene = page.locator("#scene-build")
    solved = scene.get_by_role("img", name=re.compile("1.8125"))
    expect(solved).to_have_count(0)
    scene.get_by_text("Solution").click()
    expect(solved).to_be_visible()
    scene.get_by_role("link", name="Get this lesson for the app").click()
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save lesson.statlearn").click()
    assert decode(saving.value.path().read_bytes(), registry).scenes[-1].title == "A construction"


def test_slides_go_by_key_through_every_pause_and_beat(page):
    page.get_by_role("button", name="Slides").click()
    words = page.locator("#slide .words")
    expect(words).not_to_contain_text("A line can make")
    page.keyboard.press("ArrowRight")
    expect(words).to_contain_text("A line can make 14")
    page.keyboard.press("Space")
    expect(words.get_by_role("img", name="A blue square")).to_have_js_property("naturalWidth", 4)
    for _ in range(2):
        page.keyboard.press("PageDown")
    seen = []
    for step in range(1, 10):
        page.wait_for_url(f"**#scene-run/{step}")
        seen.append(re.search(r"been (\d) updates", words.inner_text())[1])
        page.keyboard.press("ArrowRight")
    assert "".join(seen) == "001122334"  # one press finds a mistake, and the next mends it
    page.goto(page.url.replace(page.url.partition("#")[2], "scene-degree/1"))
    page.locator("#slide").get_by_role("slider").press("ArrowRight")
    expect(words).to_contain_text("The degree is 1")
    page.keyboard.press("PageDown")
    page.locator("#slide").get_by_role("radio", name="Never").check()
    expect(page.locator("#slide")).to_contain_text("That is what happens.")
    page.keyboard.press("ArrowRight")  # which turns the slide, and leaves the answer
    page.wait_for_url("**#scene-guess/2")
    page.keyboard.press("Escape")
    expect(page.locator("#scene-guess").get_by_role("radio", name="Never")).to_be_checked()


@pytest.mark.parametrize("size", ["phone", "tablet"])
def test_slides_go_by_swipe(browser, full, size):
    with reading(browser, full, size, "scene-ceiling/1") as page:
        expect(page.locator("#count")).to_have_text("2 / 10")
        for across, address in ((-120, "ceiling/2"), (120, "ceiling/1"), (120, "four/2")):
            swipe(page, across)
            page.wait_for_url(f"**#scene-{address}")


@pytest.mark.parametrize("size", SIZES)
def test_without_scripts_it_reads_from_top_to_bottom(browser, full, size):
    with reading(browser, full, size, java_script_enabled=False) as page:
        tops = [scene.bounding_box()["y"] for scene in page.locator(".scene, #glossary").all()]
        assert len(tops) == 11 and tops == sorted(tops)
        expect(page.locator("#scene-four .figure").first).to_be_visible()
        expect(page.locator("#scene-ceiling").get_by_role("img", name="is at most")).to_be_visible()
        page.locator("#scene-guess").get_by_text("Just show me").click()
        expect(page.locator("#scene-guess .key")).to_have_text("Never")
        expect(page.locator("#scene-guess .headline")).to_be_visible()
        expect(page.get_by_role("button")).to_have_count(0)
        expect(page.locator("#scene-degree").get_by_text("Here you can use")).to_be_hidden()


def test_without_answers_a_task_is_left_to_the_app(application, browser, tmp_path):
    with reading(browser, published(lesson_in(tmp_path)), address="scene-choice") as page:
        expect(page.get_by_text("This task is done in the app.")).to_have_count(5)
        expect(page.get_by_text("Solution")).to_have_count(0)
        expect(page.locator("form")).to_have_count(1)  # the prediction
