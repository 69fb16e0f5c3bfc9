import subprocess
import sys

import numpy as np
import pytest
from sklearn import datasets

import lecture_lib as ll


def test_diabetes_and_breast_cancer_are_scikit_learns():
    for name, reference in [
        ("diabetes", datasets.load_diabetes(scaled=False)),
        ("breast_cancer", datasets.load_breast_cancer()),
    ]:
        table = ll.load(name)
        np.testing.assert_array_equal(table.X, reference.data)
        np.testing.assert_array_equal(table.y, reference.target)
    assert table.classes == tuple(reference.target_names)


def test_california():
    table = ll.load("california")
    assert table.X.shape == (20_640, 8) and table.names[0] == "MedInc"
    assert table.y.mean() == pytest.approx(2.068558, abs=1e-6)


def test_loading_does_not_import_pandas():
    code = "import sys, lecture_lib as ll; ll.load('diabetes'); assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["boston"], "Choose from"), (["diabetes", "hub"], "only"), (["california", "web"], "source")],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ll.load(*arguments)
