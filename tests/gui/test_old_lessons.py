"""Lessons saved by a release show what they showed there.

Beside each lesson is its description by that release, without the settings.
"""

import re
from itertools import takewhile

import pytest

from released import VERSIONS, folder, lessons, read, schema
from statlearn_app.labs import registry
from statlearn_app.shell.cli.describe import lab_lines, scene_lines

NUMBER = re.compile(r"−?\d+(?:,\d{3})*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴-⁹]+|[⁻⁰¹²³⁴-⁹]+)?%?")

# The psychic game's guesses are now drawn, and the coins' shares of heads stand on a chart's axis.
NOW_DRAWN = [
    r"(?<=psychic\.\n)( *[01]+( [01]+)*\n)+( *… and [\d,]+ more\.\n)?",
    r"(?<=psychics\.\n)( *[01]+( [01]+)*\n)+( *… and [\d,]+ more\.\n)?",
    r"^( *[\d.]+\n){3}(?= *first\n)",
]

# The lift's kernel is the same formula, now with x₁ and x₁² in place of x_1 and x_1^2.
RESPELT = r"K\(x,z\) = φ\(x\)·φ\(z\) = .*"

# Upper bounds, which those releases rounded to the nearest and which are now rounded up.
ROUNDED_UP = {
    "36.29": "36.3",
    "1.889": "1.89",
    "1.146": "1.147",
    "0.8925": "0.8926",
    "0.09834": "0.09835",
    "0.03663": "0.03664",
}

# What a release showed and need not be shown now.
OUTDATED = {
    1: [
        # SRM's classes now share δ, which changes Φ, the bound and an exercise's target.
        r"^ *(Φ|VC term|their sum): .*|the bound is [\d.]+|bound guarantees .*",
        # It is 4.4375, so the last bit of a fit decides which way it is rounded.
        r"0 → 4\.437,",
        # The calculator's advice on how to type a number is no result.
        r"Type 0\.05, 0,05, 5%, 1/20, 1e-6 or 2\^10",
        # For so few points, "Hold out" is now absent.
        r"With fewer than 12 points",
        # Three of these nine lie on the margin with α = 0, and are now counted apart.
        r"9 support vectors: 9 free",
        # The derivation gives this logarithm to one more digit, as 9.887511.
        r"(?<=9 ln 3 ≈ )9\.88751$",
    ],
    2: [
        # The same 4.4375, which that release rounded the other way.
        r"0 → 4\.438,",
        # Radon's proof now has three steps.
        r"4\. Its score",
        # The linear SVM's b was wrong on these 200 points.
        r"b ≈ 0\.03044",
        # For so few points, "Hold out" is now absent.
        r"With fewer than 12 points",
        # The sum of two counts that are both still given.
        r"\(\d+ with the free ones\)",
        # The α of this hard margin are not unique, and are now chosen as Margins chooses them.
        r"\| ≈ (0\.3897|3\.005|0\.04481|2\.253|0\.7427)$",
        # The derivation gives this logarithm to one more digit, as 13.86294.
        r"(?<=^  \|H\| = 2\^20 , ln \|H\| = 20 ln 2 ≈ )13\.8629$",
        # The level of the noise is now one line, and not a curve with a point at each degree.
        r"(?<=mean squared error: 0 → 0\.0625)(, \d+ → 0\.0625)+$",
        # The proof's chart now has logarithmic axes, on which the start at 0 has no place.
        r"(?<=‖ŵ‖: )0 → 0, |(?<=ŵ·ŵ\*: )0 → 0, ",
    ],
}


def described_then(version, name):
    text = (folder(version) / f"{name}.txt").read_text("utf-8")
    for pattern in (*OUTDATED[version], *NOW_DRAWN, RESPELT):
        text = re.sub(pattern, "", text, flags=re.MULTILINE)
    _, *parts = re.split(r"(?m)^== (.*)\n", text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def numbers_by_view(text):
    shown = re.sub(r"(?m)^Settings:\n(  .*\n)*", "", text)
    return [set(NUMBER.findall(view)) for view in re.split(r"(?m)^Lab: ", shown)]


def scenes_now(window, scenes):
    return {str(at): list(scene_lines(window, scene)) for at, scene in enumerate(scenes, start=1)}


def numbers_gone(then, now):
    assert then and now.keys() == then.keys()
    gone = {}
    for part, lines in now.items():
        views = zip(numbers_by_view(then[part]), numbers_by_view("\n".join(lines)), strict=True)
        lost = (one for old, new in views for one in old - new if ROUNDED_UP.get(one) not in new)
        if missing := set(lost):
            gone[part] = missing
    return gone


@pytest.mark.parametrize(
    ("version", "name"),
    [
        pytest.param(version, name, marks=() if name == "no-field" else pytest.mark.sweep)
        for version in VERSIONS
        for name in lessons(version)
    ],
)
def test_every_number_that_was_on_view_still_is(user, version, name):
    lesson = read(version, name)
    user.open_file(folder(version) / f"{name}.statlearn")  # for its attempts
    now = {lab: lab_lines(user.window, lab, saved) for lab, saved in lesson.labs.items()}
    now |= scenes_now(user.window, lesson.scenes)
    assert numbers_gone(described_then(version, name), now) == {}


@pytest.mark.sweep
def test_a_student_copy_opens_with_its_attempts_on_view(user):
    """That release told what a task hides, as a tab does with the stage's state."""
    window, now = user.window, {}
    user.open_file(folder(2) / "handed-in" / "all-right.statlearn")
    for at, scene in enumerate(read(2, "handed-in/all-right").scenes, start=1):
        told = scene_lines(window, scene)
        lines = list(takewhile(lambda line: not line.startswith("Lab: "), told))
        if scene.lab and not scene.conceals:
            lines += lab_lines(window, scene.lab, window.view.saved())
        now[str(at)] = lines
    assert numbers_gone(described_then(2, "all-right"), now) == {}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("lab", registry.LABS)
def test_every_control_and_goal_still_exists(version, lab):
    then = schema(version)["labs"][lab]
    assert set(then["controls"]) <= set(registry.model_of(lab).controls)
    assert set(then["goals"]) <= set(registry.goals_of(lab))
