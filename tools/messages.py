"""Find what there is to translate, in the library and in a notebook, and check a translation's form."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from nbformat import NotebookNode

ROOT = Path(__file__).parent.parent
LITERAL = re.compile(r"""(\w*(\"\"\"|"|'))(.*)(\2)""", re.DOTALL)
FORMULA = re.compile(r"\$\$.+?\$\$|(?<!\\)\$[^$\n]+?\$", re.DOTALL)
KEPT = re.compile(r"`[^`]+`|\]\([^)]*\)|\{[^{}]*\}|%\(\w+\)s|</?[a-z]+>|^#+ ", re.MULTILINE)
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def library_messages() -> Catalog:
    catalog = Catalog()
    sources = [("lecture_lib/**.py", "python"), ("lecture_lib/**.j2", "jinja2"), ("tools/*.py", "python")]
    for file, _line, message, _comments, _context in extract_from_dir(
        ROOT, sources, directory_filter=lambda folder: not Path(folder).name.startswith(".")
    ):
        catalog.add(message, locations=[(file, None)])
    return catalog


def notebook_messages(notebook: NotebookNode) -> Catalog:
    catalog = Catalog()
    for cell in notebook.cells:
        if "exercise" not in cell.metadata:  # those come from the library
            rewritten(cell, lambda text: catalog.add(text).id)
    return catalog


def rewritten(cell: NotebookNode, translate: Callable[[str], str]) -> str:
    """A Markdown cell is one message. In code, so is each comment, and each string of several words."""
    if cell.cell_type != "code":
        return translate(cell.source)
    lines = cell.source.split("\n")
    for row, text in sorted(_prose_in(cell.source), reverse=True):
        before, found, after = lines[row - 1].rpartition(text)
        lines[row - 1] = before + translate(found) + after
    return "\n".join(lines)


def _prose_in(code: str) -> Iterator[tuple[int, str]]:
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT and re.match(
            r"# (?!noqa|fmt:|\w+ = \w+\.\w+\().*[A-Za-z]{3}", token.string
        ):
            yield token.start[0], token.string[2:]
    nodes: list[ast.AST] = [ast.parse(code)]
    for node in nodes:
        if isinstance(node, ast.JoinedStr) or (
            isinstance(node, ast.Constant) and isinstance(node.value, str)
        ):
            text = LITERAL.fullmatch(ast.get_source_segment(code, node))[3]
            if " " in text and re.search(r"[A-Za-z]{2}", re.sub(r"\{[^{}]*\}|\\n", "", text)):
                if "\n" in text:
                    raise ValueError(f"Keep a string on one line, so that it can be translated: {text!r}")
                yield node.lineno, text
        else:
            nodes.extend(ast.iter_child_nodes(node))


def fixed_parts(text: str) -> list[str]:
    """What a translation must keep: formulas, placeholders, code, links and numbers.

    Decimal marks may differ, and with them the commas between numbers, as may words inside \\text{}.
    """
    formulas = [
        re.sub(r"\\text\{[^{}]*\}|\{,\}|(?<!\\)[.,;]|\s", "", formula) for formula in FORMULA.findall(text)
    ]
    prose = FORMULA.sub("", text)
    numbers = [re.sub("[.,]", "", digits) for digits in NUMBER.findall(KEPT.sub("", prose))]
    return sorted(formulas + KEPT.findall(prose) + numbers)
