"""environment.yml says what pyproject.toml says."""

import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
ENVIRONMENT = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
# conda-forge's packages of the plain names would add Qt and pandoc.
PYPI_NAMES = {"matplotlib-base": "matplotlib", "nbconvert-core": "nbconvert"}


def versions(lines):
    return {PYPI_NAMES.get(r.name, r.name): str(r.specifier) for r in map(Requirement, lines)}


def test_the_environment_has_every_dependency_at_the_same_versions():
    *conda, pip = ENVIRONMENT["dependencies"]
    *pypi, project = pip["pip"]
    listed = versions(conda + pypi)
    for_tests = versions(PROJECT["optional-dependencies"]["test"])
    expected = versions([*PROJECT["dependencies"], "pip", "python" + PROJECT["requires-python"]])
    assert listed == expected | {name: for_tests[name] for name in for_tests.keys() & listed.keys()}
    assert project == "--editable .[test]"


def test_the_environment_uses_conda_forge_alone():
    assert ENVIRONMENT["channels"] == ["conda-forge", "nodefaults"]
