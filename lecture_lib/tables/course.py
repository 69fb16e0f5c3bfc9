"""The tables that come with the course."""

import gzip

import numpy as np

from lecture_lib.bundled import bundled
from lecture_lib.i18n import _
from lecture_lib.tables.table import Table

FILES = {
    "california": "california_housing.csv.gz",
    "diabetes": "diabetes.csv",
    "breast_cancer": "breast_cancer.csv",
}


def load(name: str) -> Table:
    """The table "california", "diabetes" or "breast_cancer"."""
    if name not in FILES:
        message = _("Unknown table {name!r}. Choose from: {known}.")
        raise ValueError(message.format(name=name, known=", ".join(FILES)))
    path = bundled("data") / FILES[name]
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        *names, target = lines.readline().strip().split(",")
        values = np.loadtxt(lines, delimiter=",")
    return Table(values[:, :-1].copy(), values[:, -1].copy(), names, target)
