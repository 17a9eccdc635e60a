"""Looks at Python code without running it: pyflakes, and habits that make code slow or hard to read."""

import ast
import warnings
from collections.abc import Iterator

from pyflakes.checker import Checker
from pyflakes.messages import UndefinedName

_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_BRANCHES = (*_LOOPS, ast.If, ast.IfExp, ast.ExceptHandler, ast.BoolOp, ast.comprehension, ast.match_case)
_MOST_BRANCHES = 10
_FINDING = "Line "


def parsed(code: str) -> ast.Module | str:
    """The syntax tree, or why there is none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except SyntaxError as error:
        return f"line {error.lineno}: {error.msg}"
    except (ValueError, RecursionError, MemoryError):
        return "it is nested too deeply"


def findings(tree: ast.Module) -> list[str]:
    try:
        found = [(message.lineno, message.message % message.message_args) for message in Checker(tree).messages]
    except RecursionError:
        return ["The code is nested too deeply to analyse."]
    made = {
        target.id: node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    for node in ast.walk(tree):
        found += _habits(node)
        if isinstance(node, _LOOPS):
            found += [habit for part in node.body for inner in ast.walk(part) for habit in _in_a_loop(inner, made)]
    return [f"{_FINDING}{line}: {text}" for line, text in sorted(set(found))]


def findings_in(analysis: str) -> list[str]:
    """Those rows of an analysis that `findings` gave."""
    return [row for row in analysis.splitlines() if row.startswith(_FINDING)]


def undefined_names(tree: ast.Module) -> set[str]:
    try:
        return {found.message_args[0] for found in Checker(tree).messages if isinstance(found, UndefinedName)}
    except RecursionError:
        return set()


def public_names(tree: ast.Module) -> set[str]:
    """The functions and classes that other code may call."""
    definitions = (node for node in tree.body if isinstance(node, (*_FUNCTIONS, ast.ClassDef)))
    return {node.name for node in definitions if not node.name.startswith("_")}


def _habits(node: ast.AST) -> Iterator[tuple[int, str]]:
    match node:
        case ast.For(iter=ast.Call(func=ast.Name(id="range"), args=[ast.Call(func=ast.Name(id="len"))])):
            yield node.lineno, "loop over the items themselves, not over range(len(...))"
        case ast.ExceptHandler(type=None):
            yield node.lineno, "a bare except hides every error"
        case ast.Compare(ops=[ast.Eq() | ast.NotEq()], comparators=[ast.Constant(value=None | True | False)]):
            yield node.lineno, "do not compare with None, True or False by =="
        case ast.Call(func=ast.Name(id="eval" | "exec" as name)):
            yield node.lineno, f"{name} runs whatever text it is given"
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            defaults = [*node.args.defaults, *node.args.kw_defaults]
            if any(isinstance(default, ast.List | ast.Dict | ast.Set) for default in defaults):
                yield node.lineno, "a list, dict or set as a default is shared between calls"
            if (branches := sum(isinstance(inner, _BRANCHES) for inner in ast.walk(node))) > _MOST_BRANCHES:
                yield node.lineno, f"{node.name} has {branches} branches: split it up"
            calls = (inner.func for inner in ast.walk(node) if isinstance(inner, ast.Call))
            if not node.decorator_list and sum(isinstance(f, ast.Name) and f.id == node.name for f in calls) > 1:
                yield node.lineno, f"{node.name} calls itself more than once, which may repeat work"


def _in_a_loop(node: ast.AST, made: dict[str, ast.expr]) -> Iterator[tuple[int, str]]:
    match node:
        case ast.For() | ast.While():
            yield node.lineno, "a loop inside a loop may take quadratic time"
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(id=name)]):
            if isinstance(made.get(name), ast.List | ast.ListComp):
                yield node.lineno, f"searching the list '{name}' in a loop is slow: use a set"
        case ast.AugAssign(target=ast.Name(id=name), op=ast.Add()):
            if isinstance(start := made.get(name), ast.Constant) and isinstance(start.value, str):
                yield node.lineno, f"adding to the string '{name}' in a loop is slow: use join"
        case ast.Call(func=ast.Attribute(attr="pop" | "insert"), args=[ast.Constant(value=0), *_]):
            yield node.lineno, "changing the front of a list in a loop is slow: use a deque"
