"""What a code cell defines and uses, found without running it."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

MAX_PARSED = 50_000  # characters; a longer cell is run as it is
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
IMPORTS = (ast.Import, ast.ImportFrom)
# A student's invalid escape sequence is not the instructor's concern.
warnings.filterwarnings("ignore", module="<handed in>")


@dataclass(frozen=True)
class Definition:
    """A top-level name, or a member of one such as `KM.plot`."""

    name: str
    lines: range
    is_stub: bool


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    lines: range
    shape: str  # the same whatever the comments and the layout
    binds: frozenset[str]
    needs: frozenset[str]  # names that must exist when it runs
    uses: frozenset[str]  # those, and the names that its functions need when they are called
    definitions: tuple[Definition, ...]


@dataclass(frozen=True)
class Code:
    parsed: bool = False
    statements: tuple[Statement, ...] = ()
    binds: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()

    @property
    def shapes(self) -> list[str]:
        return [statement.shape for statement in self.statements]

    @property
    def definitions(self) -> list[Definition]:
        return [one for statement in self.statements for one in statement.definitions]


def trim_cache() -> None:
    """Call between notebooks: all the cells of one stay cached, and memory stays flat."""
    if analyse.cache_info().currsize > 300:
        analyse.cache_clear()


@lru_cache(maxsize=10_000)
def analyse(source: str) -> Code:
    tree = _parse(source) or _parse(_without_magics(source))
    if tree is None:
        return Code()
    try:
        statements = tuple(map(_statement, tree.body))
    except (RecursionError, ValueError):
        return Code()
    binds: frozenset[str] = frozenset()
    needs = uses = binds
    for statement in statements:
        needs |= statement.needs - binds
        uses |= statement.uses
        binds |= statement.binds
    return Code(True, statements, binds, needs, needs | (uses - binds))


def _parse(source: str) -> ast.Module | None:
    if len(source) > MAX_PARSED:
        return None
    try:
        return ast.parse(source, "<handed in>")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _without_magics(source: str) -> str:
    """Python with the same line numbers."""
    source = re.sub(r"(?m)^([ \t]*)%time +", r"\1", source[: MAX_PARSED + 1])
    source = re.sub(r"(?m)^([ \t]*\w+ *= *)[!%].*", r"\1None", source)
    return re.sub(r"(?m)^([ \t]*)(?:(?:!|%%?[a-z]|\?).*|[\w.]+\?\??)$", r"\1pass", source)


def _statement(node: ast.stmt) -> Statement:
    binds = frozenset(_bound(node))
    needs, uses = _loaded(node, called=False), _loaded(node, called=True)
    if isinstance(node, ast.AugAssign):
        needs, uses = needs | binds, uses | binds
    elif hasattr(node, "body") and not isinstance(node, ast.ClassDef):
        needs -= binds  # a loop binds its own variables
    definitions = [Definition(name, _lines(node), _is_stub(node)) for name in sorted(binds)]
    if isinstance(node, ast.ClassDef):
        definitions += [
            Definition(f"{node.name}.{name}", _lines(member), _is_stub(member))
            for member in node.body
            for name in _bound(member)
        ]
    elif isinstance(node, ast.Assign):
        definitions += [
            Definition(f"{target.value.id}.{target.attr}", _lines(node), False)
            for target in node.targets
            if isinstance(target, ast.Attribute) and isinstance(target.value, ast.Name)
        ]
    shape = "raise" if is_unfinished(node) else ast.dump(node)
    return Statement(
        node, _lines(node), shape, binds, frozenset(needs), frozenset(uses), tuple(definitions)
    )


def _lines(node: ast.stmt) -> range:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return range(first - 1, node.end_lineno or first)


def _bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        yield node.name
    elif isinstance(node, IMPORTS):
        yield from ((alias.asname or alias.name).split(".")[0] for alias in node.names)
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, (ast.Lambda, *COMPREHENSIONS)):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def _loaded(node: ast.AST, called: bool) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    children = list(ast.iter_child_nodes(node))
    local: set[str] = set()
    if isinstance(node, (*FUNCTIONS, ast.Lambda)):
        body = node.body if isinstance(node.body, list) else [node.body]
        if called:
            local = {arg.arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg)}
            local.update(name for part in body for name in _bound(part))
        else:
            children = [child for child in children if child not in body]
    elif isinstance(node, COMPREHENSIONS):
        local = {name for loop in node.generators for name in _bound(loop.target)}
    return {name for child in children for name in _loaded(child, called)} - local


def is_unfinished(node: ast.AST) -> bool:
    """`raise NotImplementedError`."""
    if not isinstance(node, ast.Raise):
        return False
    error = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
    return isinstance(error, ast.Name) and error.id == "NotImplementedError"


def _is_stub(node: ast.stmt) -> bool:
    """`name = ...`, or a function that raises NotImplementedError before it can return."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return isinstance(node.value, ast.Constant) and node.value.value is ...
    return isinstance(node, FUNCTIONS) and _stops(node.body)


def _stops(body: list[ast.stmt]) -> bool:
    for statement in body:
        if is_unfinished(statement):
            return True
        if isinstance(statement, ast.For | ast.While | ast.With) and _stops(statement.body):
            return True
        if any(isinstance(node, ast.Return) for node in ast.walk(statement)):
            return False
    return False


def check_in(statement: Statement) -> tuple[str, str] | None:
    """The exercise id and the answer's code, if this is a call of `check`."""
    match statement.node:
        case ast.Expr(ast.Call(function, [ast.Constant(str(exercise)), answer])):
            if ast.unparse(function) in ("clusterlab.check", "check"):
                return exercise, ast.unparse(answer)
    return None


def text_of(source: str, spans: Iterable[range]) -> str:
    lines = source.split("\n")
    return "\n".join(lines[index] for index in sorted({index for span in spans for index in span}))


def rewrite(source: str, changes: Mapping[range, str]) -> str:
    lines = source.split("\n")
    for span in sorted(changes, key=lambda span: -span.start):
        lines[span.start : span.stop] = [changes[span]]
    return "\n".join(lines)


def set_aside(source: str, statements: Iterable[Statement]) -> str:
    """Turn statements into comments, so that a reader still sees what was handed in."""
    unwanted = {statement.node for statement in statements}
    lines = source.split("\n")
    spans = [(one.lines, one.node in unwanted) for one in analyse(source).statements]
    shared = {index for span, drop in spans if not drop for index in span}  # as in `a; b`
    for index in {i for span, drop in spans if drop and shared.isdisjoint(span) for i in span}:
        lines[index] = f"# {lines[index]}".rstrip()
    return "\n".join(lines)
