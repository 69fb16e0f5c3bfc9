"""Exercises of notebook 08."""

import numpy as np

from lecture_lib.i18n import N_
from lecture_lib.study import Exercise, Mistake


def _table(n: int, p: int) -> dict:
    """Small whole numbers, in columns of different scales."""
    rng = np.random.default_rng(n)
    X = rng.integers(-3, 7, (n, p)) * np.arange(1.0, p + 1)
    return {"X": X, "y": X[:, 0] + rng.integers(0, 6, n)}


def _curves() -> list[dict]:
    curves = [
        ([1, 10, 100, 1000], [5.2, 5, 5.5, 7], [0.3, 1, 0.2, 2.5]),
        ([50, 20, 5, 2, 1], [9, 4.7, 4.3, 4, 4.2], [1, 0.9, 0.6, 0.5, 0.5]),
        ([0.1, 1, 10], [3, 2, 6], [0.5, 0.5, 0.5]),
    ]
    return [dict(zip(("lambdas", "error", "se"), np.array(curve, float), strict=True)) for curve in curves]


NOTEBOOK = "08"
EXERCISES = [
    Exercise(
        id="best-lambda-for-a-slope",
        title=N_("The best λ, if you knew the truth"),
        prompt=N_(
            r"One standardised feature has the true slope $\beta = 1/2$. The noise has standard deviation "
            r"$\sigma = 3$, and there are $n = 50$ rows. "
            r"Which $\lambda$ gives Ridge the least expected error?"
        ),
        name="best",
        stub="best = ...",
        solution="best = 3**2 / 0.5**2",
        explanation=N_(
            "Bias² plus variance is (λ²β² + nσ²)/(n + λ)², which is least at λ = σ²/β² = 36. "
            "The 50 rows play no part: they only decide how much that λ shrinks."
        ),
        hints=[
            N_("The slope's bias is −βλ/(n + λ), and its variance is nσ²/(n + λ)²."),
            N_("The derivative of bias² plus variance is 2n(λβ² − σ²)/(n + λ)³."),
        ],
        mistakes=[
            Mistake(N_("You used σ. The variance of the noise is σ²."), {"3**2": "3"}),
            Mistake(N_("You divided by β. The bias is squared, so it is β²."), {"0.5**2": "0.5"}),
            Mistake(N_("That is σ/β. Both are squared."), {"**2": ""}),
            Mistake(N_("Upside down: more noise calls for a larger λ."), {"3**2 / 0.5**2": "0.5**2 / 3**2"}),
            Mistake(
                N_("You divided by n, which suits a mean loss. Our loss is a sum."), {"0.5**2": "0.5**2 / 50"}
            ),
            Mistake(
                N_("You multiplied by n, but n cancels when the derivative is 0."), {"3**2": "50 * 3**2"}
            ),
        ],
    ),
    Exercise(
        id="one-standard-error",
        title=N_("The one-standard-error rule"),
        prompt=N_(
            r"Write `one_se(lambdas, error, se)`, which returns the $\lambda$ that the rule chooses. "
            r"The grid may rise or fall."
        ),
        name="one_se",
        stub='''
            def one_se(lambdas, error, se):
                """$doc"""
                raise NotImplementedError
        ''',
        notes={"doc": N_("The three arrays have one entry for each λ. Return one of lambdas.")},
        solution="""
            def one_se(lambdas, error, se):
                best = np.argmin(error)
                close = error <= error[best] + se[best]
                return lambdas[close].max()
        """,
        explanation=N_(
            "The minimum sets one limit: its error plus its standard error. "
            "Of all λ under that limit, the largest shrinks most."
        ),
        hints=[
            N_("Find the place of the minimum with `np.argmin`, and add the standard error there."),
            N_("`lambdas[error <= limit]` holds the candidates. Which of them shrinks most?"),
        ],
        cases=_curves,
        mistakes=[
            Mistake(N_("That is the minimum itself. Go on to larger λ."), {"[close].max()": "[best]"}),
            Mistake(
                N_("You took the smallest λ under the limit. The simpler fit has the largest."),
                {".max()": ".min()"},
            ),
            Mistake(
                N_("You used each λ's own standard error. Use the one at the minimum."), {"se[best]": "se"}
            ),
            Mistake(
                N_("You took the last candidate, which is the largest only if the grid rises."),
                {".max()": "[-1]"},
            ),
            Mistake(
                N_("You took the first candidate, which is the largest only if the grid falls."),
                {".max()": "[0]"},
            ),
            Mistake(N_("That is an error. Return the λ that has it."), {"lambdas[close]": "error[close]"}),
        ],
    ),
    Exercise(
        id="one-honest-fold",
        title=N_("One fold, with no leak"),
        prompt=N_(
            r"Write `fold_error(X, y, out, lam)`: one round of cross-validation for Ridge. `X` is unscaled, "
            r"and `out` is `True` for the held-out rows. Use `ll.standardize` and `ll.ridge`."
        ),
        name="fold_error",
        stub='''
            def fold_error(X, y, out, lam):
                """$doc"""
                raise NotImplementedError
        ''',
        notes={"doc": N_("Return the mean squared error on the held-out rows.")},
        solution="""
            def fold_error(X, y, out, lam):
                Z = ll.standardize(X, like=X[~out])
                fit = ll.ridge(Z[~out], y[~out], lam)
                return np.mean((y[out] - fit.predict(Z[out])) ** 2)
        """,
        explanation=N_(
            "Means, standard deviations and coefficients all come from the training rows. "
            "The held-out rows are only put on that scale, and scored."
        ),
        hints=[
            N_("`X[~out]` holds the training rows. Nothing may be learnt from the others, not even a mean."),
            N_("`ll.standardize(X, like=X[~out])` puts all rows on the scale of the training rows."),
        ],
        cases=lambda: [
            _table(n, p) | {"out": np.arange(n) % 3 == 0, "lam": lam}
            for n, p, lam in [(6, 1, 2.0), (9, 2, 5.0), (14, 4, 0.5)]
        ],
        mistakes=[
            Mistake(
                N_("A leak: you standardised on all rows, so the held-out ones helped to set the scale."),
                {", like=X[~out]": ""},
            ),
            Mistake(
                N_("You gave the held-out rows their own scale. The fit expects that of the training rows."),
                {"predict(Z[out])": "predict(ll.standardize(X[out]))"},
            ),
            Mistake(N_("You did not standardise."), {"ll.standardize(X, like=X[~out])": "X"}),
            Mistake(
                N_("A leak: you fitted on all rows, the held-out ones too."), {"Z[~out], y[~out]": "Z, y"}
            ),
            Mistake(N_("That is the training error. Score the held-out rows."), {"[out]": "[~out]"}),
            Mistake(N_("That is the sum of the squared errors. Return their mean."), {"np.mean": "np.sum"}),
        ],
    ),
    Exercise(
        id="leave-one-out-formula",
        title=N_("Leave-one-out from one fit"),
        prompt=N_(
            r"Write `loo_error(X, y, lam)`, Ridge's leave-one-out error, with no loop over the rows. "
            r"Take $X$ as it is, with no intercept, so that $H = X(X^\top X + \lambda I)^{-1}X^\top$."
        ),
        name="loo_error",
        stub='''
            def loo_error(X, y, lam):
                """$doc"""
                raise NotImplementedError
        ''',
        notes={"doc": N_("Return the mean of the n squared held-out residuals.")},
        solution="""
            def loo_error(X, y, lam):
                H = X @ np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T)
                residual, leverage = y - H @ y, np.diag(H)
                return np.mean((residual / (1 - leverage)) ** 2)
        """,
        explanation=N_(
            "Each row pulled its own prediction the share hᵢᵢ of the way to itself. "
            "Dividing its residual by 1 − hᵢᵢ undoes that pull exactly."
        ),
        hints=[
            N_("The residuals are y − Hy, and the leverages are `np.diag(H)`."),
            N_("Divide each residual by 1 − hᵢᵢ, then square, then take the mean."),
        ],
        cases=lambda: [_table(n, p) | {"lam": lam} for n, p, lam in [(3, 1, 2.0), (6, 2, 5.0), (4, 6, 30.0)]],
        mistakes=[
            Mistake(
                N_("That is the training error. Divide each residual by 1 − hᵢᵢ."), {" / (1 - leverage)": ""}
            ),
            Mistake(
                N_("You squared the residual but not 1 − hᵢᵢ. Divide first, then square."),
                {"(residual / (1 - leverage)) ** 2": "residual**2 / (1 - leverage)"},
            ),
            Mistake(
                N_("You multiplied by 1 − hᵢᵢ. A held-out residual is larger than a fitted one, so divide."),
                {"residual / (": "residual * ("},
            ),
            Mistake(
                N_(
                    "You used the mean leverage, which gives an approximation called GCV. Use each row's own."
                ),
                {"np.diag(H)": "np.diag(H).mean()"},
            ),
            Mistake(
                N_("Your H has an intercept's 1/n in it. This exercise has no intercept."),
                {", X.T)": ", X.T) + 1 / len(y)"},
            ),
            Mistake(N_("That is the sum of the squared errors. Return their mean."), {"np.mean": "np.sum"}),
        ],
    ),
]
