import re
from pathlib import Path

import pytest

from lecture_lib.study.catalog import claim_sets

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data/*.md")])


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("guide", ["docs/teaching.md", "docs/teaching.pt-BR.md"])
def test_the_teachers_key_is_the_quizzes_key(guide):
    for name, claims in claim_sets().items():
        true, false = (
            ", ".join(str(place) for place, claim in enumerate(claims, 1) if claim.key == key)
            for key in (True, False)
        )
        assert f"| {name} | {true} | {false} |" in read(guide)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_the_scene_in_the_architecture_page_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", read("docs/architecture.md"), re.DOTALL)[1], names)
    assert names["threshold"]().find("estimate", lam=1).get_ydata()[-1] == 2.5
