"""Choosing a kernel, and its formula with the chosen numbers in it."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.ties import setting
from statlearn_app.labs.kernels.common.fitting import RefusedError
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.typed import reasons
from statlearn_app.labs.kernels.typed.writing import written
from statlearn_app.text.digits import Fixed
from statlearn_app.text.feature_maps import kernel_sum
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import is_exact, short, tex
from statlearn_core.kernels import Features

_WITH_GAMMA = "polynomial", "rbf"
_LONGEST_SUM = 60
_ON_A_LINE = Markup("This K takes x and z as numbers, so only each point’s x₁ counts.")

NUMBERS = (
    setting(State, "gamma", lambda state: state.kernel in _WITH_GAMMA),
    setting(State, "degree", lambda state: state.kernel == "polynomial"),
    setting(State, "coef0", lambda state: state.kernel == "polynomial"),
)


def inputs(state: State) -> object:
    return state.points, state.held_out, state.kernel_function


def check_size(state: State) -> None:
    """Raises InputError if the kernel would overflow in the view, which reaches past the points.

    Raises RefusedError if the points, with those held out, show that a typed K is no kernel.
    """
    if state.kernel == "typed" and (
        objection := reasons.objection(state.typed_function, state.points)
    ):
        raise RefusedError(objection)
    state.kernel_function.ceiling(state.points.xy * 10)


def fields(state: State) -> list[str | None]:
    """The fields that this kernel uses, and None in the place of the others."""
    is_polynomial = state.kernel == "polynomial"
    return [
        "gamma" if state.kernel in _WITH_GAMMA else None,
        "degree" if is_polynomial else None,
        "coef0" if is_polynomial else None,
        "phi" if state.kernel == "features" else None,
        "typed_kernel" if state.kernel == "typed" else None,
    ]


def map_formula(state: State, kernel: Features) -> ui.Part:
    """With a term for each feature, if that is short."""
    terms = kernel_sum(kernel, state.on_a_line)
    ending = f" = {terms}" if len(terms) <= _LONGEST_SUM else ""
    return ui.Label(Markup(f"K(x, z) = φ(x)·φ(z){ending}"), 1 if len(ending) < 24 else 2)


def formula(state: State) -> ui.Part:
    if isinstance(function := state.kernel_function, Features):
        return map_formula(state, function)
    return typed_formula(state) if state.kernel == "typed" else ui.Formula(_latex(state), 1.8, 1.1)


def typed_formula(state: State) -> ui.Part:
    """As it was understood."""
    return ui.Formula(Latex(f"K(x,z) = {written(state.typed_function.formula).latex}"), 1.8, 1.1)


def about_the_line(state: State) -> Markup:
    """A remark, if the typed K leaves out a coordinate that the points have."""
    is_left_out = state.typed_function.formula.on_a_line and state.points.xy[:, 1].any()
    return _ON_A_LINE if is_left_out else Markup("")


def _latex(state: State) -> Latex:
    """In the letters of the sliders, and then with their values."""
    if state.kernel == "linear":
        return Latex(r"K(x,z) = x\cdot z")
    values = [state.gamma, state.coef0] if state.kernel == "polynomial" else [state.gamma]
    sign = "=" if all(map(is_exact, values)) else r"\approx"
    gamma = "" if state.gamma == 1 else rf"{tex(state.gamma)}\,"
    if state.kernel == "rbf":
        distance = r"\Vert x-z\Vert^2"
        return Latex(rf"K(x,z) = \exp(-\gamma{distance}) {sign} \exp(-{gamma}{distance})")
    offset = f"{tex(state.coef0)} + " if state.coef0 else ""
    return Latex(
        r"K(x,z) = (c + \gamma\, x\cdot z)^{\text{degree}} "
        rf"{sign} ({offset}{gamma}x\cdot z)^{{{state.degree}}}"
    )


def spread_of(state: State) -> float:
    return float(state.points.xy.var(axis=0).sum())


def about_gamma(state: State) -> str:
    """A warning, if γ is far from what suits the points, or a typed K reads only part of them."""
    if state.kernel == "typed":
        return about_the_line(state)
    spread = spread_of(state)
    if state.kernel == "rbf" and spread * state.gamma > 100 * len(state.points):
        return f"For points of this spread γ is huge: try γ near {short(1 / spread, Fixed(1))}."
    if state.kernel in _WITH_GAMMA and 1e-100 < spread * state.gamma < 1e-4:
        return f"For points of this spread γ is tiny: try γ near {short(1 / spread, Fixed(1))}."
    return ""
