"""What each page of the played game explains."""

from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, tint
from statlearn_app.text.numbers import equals

_ABOUT = {
    "guess": Markup(
        "The teacher hides a rectangle and labels each example: + inside, − outside. Your true "
        "error is the chance that your guess is wrong about the next one.<br><br>"
        "The die hides another rectangle."
    ),
    "draw": Markup(
        "Now you are the teacher. In each trial the learner gets n new examples, and answers with "
        "the tightest rectangle around the +.<br><br>Choose an L to put C outside H."
    ),
    "paint": Markup(
        "A cell's chance is its share of all the weight, and an unshaded cell has none.<br><br>"
        "Try to fool the learner. What it seldom sees in training, it is seldom asked about."
    ),
    "definition": Markup(
        "The teacher picks c and P, and the learner knows neither. It knows only ε, δ and C."
        "<br><br>“Probably” is 1 − δ, and “approximately correct” is ε."
    ),
}
_OUTSIDE = Markup(
    "The guarantee needs some h in H with error 0. Without one, the strips still limit the + that "
    "are missed, but nothing limits the − that are covered.<br><br>The most to hope for is to come "
    "near the best h. Minimising the training error does that, by the VC bound; this learner "
    "need not."
)


def about(state: State) -> Markup:
    if state.page == "proof":
        return _proof(state)
    return _OUTSIDE if state.page == "draw" and state.figure != "rectangle" else _ABOUT[state.page]


def _proof(state: State) -> Markup:
    rest = "It errs nowhere else" if state.figure == "rectangle" else "Here it can also cover −"
    steps = (
        f"Along each side, take a strip of mass ε/4 {equals(state.epsilon / 4)} under P.",
        f"With a + in each strip, the learned h misses at most ε. {rest}.",
        "A strip stays empty with chance (1 − ε/4)ⁿ.",
        "So one of the four does with chance at most <nobr>4e<sup>−nε/4</sup></nobr>, which "
        "is within δ from <nobr>n = (4/ε) ln(4/δ)</nobr>.",
    )
    return tint("<br><br>".join(f"<b>{at}.</b> {step}" for at, step in enumerate(steps, 1)), "ink")


def definition(asked: int, met: bool) -> Markup:
    """Where this game meets it, each clause comes with how."""
    clauses = (
        (
            "A learner <b>PAC-learns</b> concepts C by hypotheses H if,",
            "both are the rectangles.",
        ),
        (
            "for <b>every concept</b> c in C, <b>every distribution</b> P, and every ε and δ,",
            "any rectangle and any painting.",
        ),
        (
            "from n independent examples it finds an h in H whose <b>error is at most ε</b>, "
            "with <b>chance at least 1 − δ</b>,",
            f"n = ⌈(4/ε) ln(4/δ)⌉ = {asked:,} will do.",
        ),
        (
            "in <b>time polynomial</b> in 1/ε, 1/δ, and the sizes of an example and of c.",
            "each example is read once.",
        ),
    )
    return Markup(
        "".join(
            f"<p>{clause}<br>{tint('Here, ' + here, 'best')}</p>" if met else f"<p>{clause}</p>"
            for clause, here in clauses
        )
    )
