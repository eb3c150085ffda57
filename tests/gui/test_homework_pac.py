"""Homework on sample sizes, solved by hand and then worked in the window alone."""

import pytest
from PySide6.QtWidgets import QApplication

from statlearn_app.widgets.plot.chart import Chart


@pytest.fixture
def view(user):
    return user.open("pac")


def fill_in(user, **texts):
    for name, text in texts.items():
        user.type(user.field(name), text)


def copied(user, keys):
    user.press(keys)
    return QApplication.clipboard().text()


def test_boxes_on_a_grid(user, view):
    """A hypothesis is a box in space whose three sides each run from a to b, for whole numbers
    0 ≤ a ≤ b ≤ 10. How many examples give an error of at most 5% with 95% confidence (a) if a box
    fits them all, (b) beyond the training error, if none does?

    A side has 11·12/2 = 66 choices, so ln|H| = 3 ln 66 = 12.56896. And ln 20 = 2.99573.
    (a) 15.56470/0.05 = 311.29, so 312. (b) 15.56470/(2·0.05²) = 3112.94, so 3,113.
    """
    user.choose(user.control("family"), "any class")
    fill_in(user, size="(11*12/2)^3", epsilon="5%", delta="95%")
    assert user.control("size").note.text() == "= 287,496"
    assert user.control("delta").note.text() == "confidence 5%"
    assert "Did you mean δ = 5%?" in user.words
    user.push(user.button("Yes"))
    assert user.control("delta").note.text() == "confidence 95%"
    assert user.verdict.startswith("312 examples suffice")
    assert "ln 287,496" in copied(user, "Ctrl+C")
    user.turn_to("Derivation")
    working = copied(user, "Ctrl+C")
    assert "3 ln 66 ≈ 12.569" in working and "≈ 311.29" in working
    user.choose(user.control("bound"), "Finite H: Hoeffding, one-sided")
    assert user.verdict.startswith("3,113 examples suffice")


@pytest.mark.sweep
def test_programs_of_128_bits(user, view):
    """A learner picks one of the programs of 128 bits after 10⁴ examples. (a) By how much may its
    true error exceed its training error, except with chance 1/100? (b) Bound the chance that it
    does so by more than 7%.

    ln|H| = 128 ln 2 = 88.72284. (a) ε = √((88.72284 + 4.60517)/20,000) = 0.068311.
    (b) δ = exp(88.72284 − 2·10⁴·0.07²) = exp(−9.27716) = 0.000093536. Both are rounded up.
    """
    user.choose(user.control("bound"), "Finite H: Hoeffding, one-sided")
    user.choose(user.control("family"), "any class")
    user.choose(user.control("unknown"), "the error")
    fill_in(user, size="2^128", n="10^4", delta="1/100")
    assert user.verdict.startswith("With 10,000 examples, ε is at most 0.06832.")
    assert user.field("size").text() == "2^128"
    user.turn_to("Derivation")
    latex = copied(user, "Ctrl+Shift+L")
    assert latex.isascii() and r"\color" not in latex
    assert "= 2^{128}" in latex and r"128\ln 2" in latex and r"\approx 0.06832" in latex
    user.turn_to("PAC bounds")
    user.choose(user.control("unknown"), "the chance")
    fill_in(user, epsilon="7%")
    assert "the chance of failure is at most 0.00009354." in user.verdict


@pytest.mark.sweep
def test_the_tightest_of_four_vc_bounds(user, view):
    """With d = 10, δ = 0.05 and m(n) = n^d + 1, which of four bounds gives the least ε at
    n = 2,000? Would it still reach that ε with d = 11?

    ln m(n) = 76.00902, ln m(2n) = 82.94050, ln m(n²) = 152.01805, and ln 4,000 = 8.29405.
    Learning From Data: √(0.004·(82.94050 + ln 80)) = 0.59101.
    Rademacher: √(84.30307/1,000) + √(ln 20/1,000) + 0.0005 = 0.34558.
    Parrondo: L = 82.94050 + ln 120 = 87.72799, and (1 + √(1 + 2,000 L))/2,000 = 0.20994.
    Devroye: L = 152.01805 + ln 80 = 156.40008, and (1 + √(1 + 999 L))/1,998 = 0.19834, the least.
    With d = 11, L = 171.60188 gives 0.20773, so no.
    """
    user.choose(user.control("bound"), "VC: Devroye")
    user.choose(user.control("unknown"), "the error")
    fill_in(user, vc_dim="10", n="2000", delta="0.05")
    user.control("rivals").click()
    assert {shape.legend for shape in user.part(Chart).picture} - {""} == {
        "Learning From Data: ε ≤ 0.5911",
        "Rademacher: ε ≤ 0.3456",
        "Parrondo: ε ≤ 0.21",
        "Devroye: ε ≤ 0.1984",
    }
    user.choose(user.control("unknown"), "the capacity")
    assert "the VC dimension may be up to 10." in user.verdict
