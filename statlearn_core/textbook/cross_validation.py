"""k-fold cross-validation (Stone, 1974)."""

from typing import Any


def cross_validation(learn: Any, x: Any, y: Any, folds: Any) -> Any:
    """The mean, over the folds, of the squared error on the fold left out.

    `folds` lists each fold's indices. `learn(x, y)` gives a hypothesis.

    >>> def learn_the_mean(x, y):
    ...     return lambda _: sum(y) / len(y)
    >>> x, y = [0, 1, 2, 3], [1, 3, 5, 7]
    >>> cross_validation(learn_the_mean, x, y, folds=[[0, 1], [2, 3]])
    17.0
    """
    errors = []
    for test in folds:
        train = [i for i in range(len(x)) if i not in test]
        h = learn([x[i] for i in train], [y[i] for i in train])
        errors.append(sum((h(x[i]) - y[i]) ** 2 for i in test) / len(test))
    return sum(errors) / len(errors)
