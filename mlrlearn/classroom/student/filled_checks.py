"""Seeing which parts a student has filled in, from the text of a cell. Nothing is run."""

import re
from collections.abc import Iterator

UNNAMED = ""  # stands for a value that has no part's name, as in lab.check(7, **parts)

_MOST_CALLS = 200  # in a cell
_MOST_CHARACTERS = 2_000  # of a call
_PROOF = re.compile(r'r?"""(.*?)"""', re.DOTALL)
_COMMENT = re.compile(r"#.*")
_CALL = re.compile(r"\blab\.check\(\s*+(\d{1,4})\s*+,")
_CALL_ON_ITS_OWN = re.compile(rf"^ *+{_CALL.pattern}", re.MULTILINE)
_NAMED = re.compile(r"\s*+(?:(\w++)\s*+=)?(.*)", re.DOTALL)
_BLANK = re.compile(r"""None|["'\s]*+|[\s(\["']*+\.\.\.[\s.,)\]"']*+""")


def filled_parts(source: str, is_code: bool) -> Iterator[tuple[int, str]]:
    """Yield the exercise and the name of each part that is not left blank.

    Outside code, a call counts only where it starts a line, as when a cell was made Markdown.

    >>> list(filled_parts("lab.check(13, point=f(x, lower=1), lower=...)", is_code=True))
    [(13, 'point')]
    """
    if "lab.check" not in source:
        return
    source = _COMMENT.sub("", _PROOF.sub(_stand_in, source))
    calls = (_CALL if is_code else _CALL_ON_ITS_OWN).finditer(source)
    for _, call in zip(range(_MOST_CALLS), calls, strict=False):
        for argument in _arguments(source[call.end() : call.end() + _MOST_CHARACTERS]):
            named = _NAMED.match(argument)
            if named and not _BLANK.fullmatch(named[2].strip()):
                yield int(call[1]), named[1] or UNNAMED


def _stand_in(proof: re.Match[str]) -> str:
    """Shorten a proof, whose brackets and commas are not Python's. One with a gap is blank."""
    return "..." if "..." in proof[1] or not proof[1].strip() else "text"


def _arguments(text: str) -> Iterator[str]:
    """Split at the commas outside brackets, up to the bracket that closes the call."""
    depth = start = 0
    for sign in re.finditer(r"[][(){},]", text):
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        if depth < 0 or (depth == 0 and sign[0] == ","):
            yield text[start : sign.start()]
            start = sign.end()
        if depth < 0:
            return
    yield text[start:]
