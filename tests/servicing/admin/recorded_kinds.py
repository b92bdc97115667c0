"""Finds each kind of event that the source can record, by following `Entry`'s first argument through its wrappers."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[3]
PACKAGES = ["actions", "audit", "integrations", "kestrel", "policybook", "servicing"]


@cache
def sources():
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return {".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text() for path in paths}


@cache
def tree_of(module):
    return ast.parse(sources()[module])


def origins(module):
    imports = (node for node in tree_of(module).body if isinstance(node, ast.ImportFrom))
    return {name.asname or name.name: f"{node.module}.{name.name}" for node in imports for name in node.names}


def calls_to(home, name):
    for module, text in sources().items():
        if f"{name}(" not in text or not (module == home or home.rpartition(".")[2] in text):
            continue
        known = origins(module)
        for function in (
            node for node in ast.walk(tree_of(module)) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        ):
            for call in (node for node in ast.walk(function) if isinstance(node, ast.Call)):
                # `off_loop(note)(...)` is a call of `note`.
                called = call.func.args[0] if isinstance(call.func, ast.Call) and call.func.args else call.func
                if name in (getattr(called, "id", None), getattr(called, "attr", None)):
                    first, dot, rest = ast.unparse(called).partition(".")
                    if known.get(first, f"{module}.{first}") + dot + rest == f"{home}.{name}":
                        yield module, function, call


def passed_to(home, name, position, keyword):
    for module, function, call in calls_to(home, name):
        named = [each.value for each in call.keywords if each.arg == keyword]
        yield from values(named[0] if named else call.args[position], module, function)


def values(node, module, function):
    """What it cannot follow comes out as its source, in angle brackets."""
    match node:
        case ast.Constant(value):
            return [value]
        case ast.IfExp(_, one, other):
            return [*values(one, module, function), *values(other, module, function)]
        case ast.JoinedStr([ast.Constant(prefix), ast.FormattedValue(rest)]):
            return [prefix + each for each in values(rest, module, function)]
        case ast.Attribute(ast.Name("self"), name):
            assigned = (each for each in ast.walk(tree_of(module)) if isinstance(each, ast.Assign))
            return [each.value.value for each in assigned if ast.unparse(each.targets[0]) == name]
        case ast.Name(name):
            parameters = [each.arg for each in function.args.args]
            if name in parameters:
                return list(passed_to(module, function.name, parameters.index(name), name))
            home = origins(module).get(name, f"{module}.{name}").rpartition(".")[0]
            for each in [*ast.walk(function), *tree_of(home).body]:
                if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == name:
                    return values(each.value, module, function)
    return [f"<{ast.unparse(node)}>"]


def kinds_in_source():
    return set(passed_to("audit.log", "Entry", 0, "kind"))
