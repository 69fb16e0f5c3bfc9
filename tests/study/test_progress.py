import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from lecture_lib.study import check, pausa, progress, review
from tests.study.pressing import Visitor

RIGHT, WRONG = {"answer": True, "right": True}, {"answer": False, "right": False}
EMPTY = {"format": "lecture-progress", "version": 1, "claims": {}, "exercises": {}}


def kernel(code, **options):
    command = [sys.executable, "-c", "from lecture_lib.study import progress\n" + code]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options)


def test_two_kernels_answer_at_once(progress_file):
    code = "progress.LOCK_SECONDS = 60; print(flush=True); input()\n"
    code += "for i in range(40): progress.record('claims', '{}' + str(i), latest=dict(right=True))"
    with kernel(code.format("a")) as one, kernel(code.format("b")) as other:
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            print(file=process.stdin, flush=True)
    assert len(progress.parse(progress_file)["claims"]) == 80


def test_a_kill_in_mid_write_loses_nothing_and_blocks_nobody(progress_file):
    progress.record("claims", "before", latest=RIGHT)
    code = (
        "def half(data, file, **options): file.write('{\"form'); file.flush(); print(flush=True); input()\n"
        "progress.json.dump = half; progress.record('claims', 'during', latest=dict(right=True))"
    )
    with kernel(code) as process:
        assert process.stdout.readline() == "\n"
        process.kill()
    assert progress.record("claims", "after", latest=RIGHT) == ""
    assert list(progress.parse(progress_file)["claims"]) == ["before", "after"]


def test_both_editions_share_one_file_wherever_the_kernel_wanders(tmp_path):
    (tmp_path / "pt-BR").mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "LECTURE_PROGRESS"}
    for folder in (tmp_path, tmp_path / "pt-BR"):
        code = "import os; os.chdir('..'); print(progress.location())"
        with kernel(code, cwd=folder, env=environment) as process:
            assert Path(process.stdout.read().strip()) == tmp_path.resolve() / "progress.json"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b'{"format": "lecture-prog', "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b"[]", "not a progress file"),
        (json.dumps(EMPTY | {"claims": {"a": {"first": 1, "latest": 1}}}).encode(), "damaged"),
        (json.dumps(EMPTY | {"exercises": []}).encode(), "damaged"),
        (json.dumps(EMPTY | {"version": 2, "claims": []}).encode(), "newer release"),
    ],
    ids=range(8),
)
def test_an_unreadable_file_is_kept_and_the_student_is_told(progress_file, content, cause):
    progress_file.write_bytes(content)
    assert cause in repr(check("lambda-from-b", 45))
    assert cause in Visitor(review()).text
    assert cause in Visitor(pausa("1")).press("true 0").text
    assert progress_file.read_bytes() == content

    progress_file.rename(progress_file.with_suffix(".old"))
    assert progress.record("claims", "later", latest=RIGHT) == ""
    assert "lambda-from-b" in progress.parse(progress_file)["exercises"]


def test_the_lesson_goes_on_where_nothing_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()  # unlike permissions, this stops root and Windows too
    monkeypatch.setenv("LECTURE_PROGRESS", str(tmp_path / "file" / "progress.json"))
    shown = Visitor(check("lambda-from-b", 45)).text
    assert "Right." in shown and "Nothing is saved" in shown


def test_an_answer_given_while_the_file_is_locked_is_saved_with_the_next(progress_file, monkeypatch):
    monkeypatch.setattr(progress, "LOCK_SECONDS", 0)
    with FileLock(progress_file.with_name(".progress.json.lock")):
        assert "Nothing is saved" in progress.record("claims", "a", latest=WRONG)
    progress.record("claims", "a", latest=RIGHT)
    assert progress.parse(progress_file)["claims"] == {"a": {"first": WRONG, "latest": RIGHT}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unknown_items_and_fields_survive(progress_file, encoding):
    stored = EMPTY | {"name": "Inês", "claims": {"retired": {"first": WRONG, "latest": RIGHT, "more": 1}}}
    progress_file.write_text(json.dumps(stored, ensure_ascii=False), encoding=encoding)
    progress.record("exercises", "new", solution_shown=True)
    assert progress.parse(progress_file) == stored | {"exercises": {"new": {"solution_shown": True}}}


def test_the_documented_file_opens(progress_file):
    page = (Path(__file__).parents[2] / "docs" / "self-study.md").read_text(encoding="utf-8")
    progress_file.write_text(re.search("```json(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    assert "✓ From a Laplace prior to λ (solution seen)" in Visitor(review()).text
