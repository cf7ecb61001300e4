"""Splitting a typed proof into lines and parsing each, within limits."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import lark

from mlrlearn.proofs.refusals import ProofError, ill_formed

LONGEST_TEXT = 6000  # characters
LONGEST_LINE = 400  # characters
MOST_LINES = 60
DEEPEST = 50  # operations, one inside another

_LATIN = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX")  # Greek capitals that look the same
_LATEX = [  # replaced in this order
    (r"\$|&|\\\\|\\left|\\right|\\[,;! ]", " "),
    (r"\\(?:mathbf|mathrm|mathsf|mathbb|boldsymbol|operatorname|text)\s*\{([\\\w]+)\}", r"\1"),
    (r"\\(?:wide)?(hat|tilde|bar)\s*(?:\{\s*(\\?\w+)\s*\}|(\\[A-Za-z]+|\w))", r"\2\3_\1"),
    (r"\\top", "T"),
    (r"\\(?:cdot|times)", "*"),
    (r"\\\|", "‖"),
    (r"\\(?=[A-Za-z]{2})", " "),
]
_BRACKETED_REASON = re.compile(r"[(\[](by .*)[)\]]$")
_NEXT_DEFINED = re.compile(r"(def\w*\.? of [^ ,]+)(?:,? and |, ?)(?!algebra)([^ ,=]+)(?=,| and |$)")
_CLOSING = re.compile(r"\b(QED|Q\.E\.D)\b\.?|[∎□]")
_GAP = re.compile(r"\.\.\.|…|\?|___")
_IN_WORDS = re.compile(r"(?<![a-z])by\s(.*(,|\band\b))?[^=]*[a-z]{3}[^=]*(,|\band\b|$)")


@cache
def _parser() -> lark.Lark:
    return lark.Lark.open("grammar.lark", rel_to=__file__, parser="lalr", start="line")


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Say in any refusal which line it is about."""
    try:
        yield
    except ProofError as error:
        raise error.reworded(f"Line {number}: {error}", line=number) from None


def _too_large(message: str) -> ProofError:
    return ill_formed(message, "too_large")


def _depth(tree: lark.Tree) -> int:
    depths: dict[int, int] = {}
    for branch in tree.iter_subtrees():  # from the leaves up
        depths[id(branch)] = 1 + max((depths.get(id(c), 0) for c in branch.children), default=0)
    return depths[id(tree)]


def _syntax_error(line: str, error: lark.UnexpectedInput) -> ProofError:
    at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
    place = len(line) if at_end else error.column - 1
    width = sum(not unicodedata.combining(character) for character in line[:place])
    pointer = f"\n  {unicodedata.normalize('NFC', line)}\n  {' ' * width}^"
    if (words := _IN_WORDS.search(line)) and words.start() < place:
        return ill_formed(
            "A reason in words cannot be checked. Write “by algebra”, “by the definition of P”, or "
            f"the equation that you use, as in “by PP = P”.{pointer}",
            "reason_in_words",
        )
    if at_end:
        return ill_formed(f"It ends too soon. Is a bracket or a term missing?{pointer}", "syntax")
    return ill_formed(f"It cannot be read from here on.{pointer}", "syntax")


def parse_line(line: str) -> lark.Tree:
    """Parse one line, or raise a ProofError that points at the fault."""
    if len(line) > LONGEST_LINE:
        raise _too_large(f"A line has at most {LONGEST_LINE} characters.")
    line = unicodedata.normalize("NFD", " ".join(line.partition("#")[0].split()))
    line = _BRACKETED_REASON.sub(r" \1", line.translate(_LATIN))
    for command, plain in _LATEX:
        line = re.sub(command, plain, line)
    while _NEXT_DEFINED.search(line):  # the definitions of SSR and SSE
        line = _NEXT_DEFINED.sub(r"\1, def of \2", line)
    if _GAP.search(line):
        raise ProofError("There is still a gap to fill in.", "incomplete", mistake="gap")
    try:
        tree = _parser().parse(line.rstrip(".,; "))
    except lark.UnexpectedInput as error:
        raise _syntax_error(line, error) from None
    if _depth(tree) > DEEPEST:
        raise _too_large(f"An expression has at most {DEEPEST} operations one inside another.")
    return tree


def parse(text: str) -> list[tuple[int, lark.Tree]]:
    """Parse the lines that have something on them, and give each with its number."""
    if not isinstance(text, str):
        raise ill_formed("A proof is text. Put it between triple quotes.", "syntax")
    if len(text) > LONGEST_TEXT:
        raise _too_large(f"A proof has at most {LONGEST_TEXT:,} characters.")
    numbered = enumerate(_CLOSING.sub("", text).splitlines(), 1)
    lines = [(number, line) for number, line in numbered if line.partition("#")[0].strip()]
    if len(lines) > MOST_LINES:
        raise _too_large(f"A proof has at most {MOST_LINES} lines.")
    trees, carried = [], ""
    for number, line in lines:
        line = line.partition("#")[0].strip()
        line = line if line.startswith("=") else carried + line
        carried = "= " if line.endswith("=") and number != lines[-1][0] else ""
        with on_line(number):
            trees.append((number, parse_line(line.removesuffix("=") if carried else line)))
    return trees
