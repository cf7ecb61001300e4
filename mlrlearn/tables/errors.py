"""Why a file was not read."""

from mlrlearn.errors import MlrError


class TableError(MlrError):
    """`problem` says what is wrong and where. Only `advice` names arguments of `read_table`."""

    def __init__(self, problem: str, advice: str = "") -> None:
        super().__init__(f"{problem} {advice}".strip())
        self.problem, self.advice = problem, advice


class EncodingError(TableError):
    """The bytes are not text in the encoding given, or there is no such encoding."""


class SheetError(TableError):
    """The sheet to read has to be named, or does not exist."""


class LayoutError(TableError):
    """The header cannot be told, or a row does not line up with it or is no observation."""
