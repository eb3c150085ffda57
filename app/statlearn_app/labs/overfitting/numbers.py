"""The numbers behind each chart, for a CSV file."""

from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.labs.overfitting.model import Fits, Gaps, Result
from statlearn_app.labs.overfitting.state import State
from statlearn_core.estimation import mean_interval
from statlearn_core.experiments.trade_off import LearningCurve
from statlearn_core.theory.structural_risk import Study, confidence

_METHODS = "2_fold", "10_fold", "leave_one_out"


def rows(state: State, result: Result | None) -> list[tuple[object, ...]]:
    columns = _columns(state, result)
    cells = (np.asarray(values).tolist() for values in columns.values())
    return [tuple(columns), *zip_longest(*cells, fillvalue="")]


def _columns(state: State, result: Result | None) -> dict[str, ArrayLike]:
    match result:
        case Fits(parts=parts) if parts:
            return {
                "degree": np.arange(len(parts.true)),
                "bias_squared": parts.bias_squared,
                "variance": parts.variance,
                "noise": np.full(len(parts.true), parts.noise),
                "expected_true_error": parts.true,
            }
        case Fits():
            return {
                "degree": np.arange(len(result.training)),
                "training_error": result.training,
                "true_error": [] if result.true is None else result.true,
                "cross_validated": result.validation.estimates if result.validation else [],
            }
        case LearningCurve():
            return {
                "n": result.sizes,
                "expected_training_error": result.training,
                "expected_true_error": result.true,
            }
        case list():
            true = result[0].true
            columns: dict[str, ArrayLike] = {"sample": np.arange(len(true)) + 1, "true_error": true}
            for name, method in zip(_METHODS, result, strict=True):
                columns[f"estimate_{name}"] = method.estimates
                columns[f"naive_standard_error_{name}"] = np.sqrt(method.naive_variances)
            return columns
        case Study():
            return {
                "k": np.arange(len(result.true)) + 1,
                "training_error": result.training,
                "vc_term": result.confidence,
                "cross_validated": result.validation,
                "true_error": result.true,
            }
        case Gaps():
            sizes = sorted(result.by_size)
            gaps = np.array([result.by_size[n] for n in sizes])
            low, high = np.transpose([mean_interval(row) for row in gaps])
            return {
                "n": sizes,
                "vc_term": [confidence(state.bound, n, state.k, state.delta) for n in sizes],
                "mean_gap": gaps.mean(axis=1),
                "low_95": low,
                "high_95": high,
                "least_gap": gaps.min(axis=1),
                "most_gap": gaps.max(axis=1),
            }
    return {}
