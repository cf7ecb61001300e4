"""Where the table lies in its file: the header, the named columns, and which rows are data."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mode

from mlrlearn.errors import listing
from mlrlearn.tables.cells import SPACES, Row, readings
from mlrlearn.tables.errors import LayoutError
from mlrlearn.tables.options import Options

ROW_NAMES = ""  # the name of the column that labels the rows

_COMMENT = re.compile(r" *#+[ \n]")
_HASH = re.compile(r" *#(?!#*[,;\t]|\w+/\w|\w+[!?])")  # not the name "#", nor #N/A or #VALUE!
_YEAR = re.compile(r"(19|20)\d\d")
_ZEROS = str.maketrans("123456789", "000000000")
_SENTENCE = re.compile(r"\w\w+(,? \(?[^\W\d_]{2,}\)?)+[.:]?")


class Layout:
    """Found from a file's first rows: `names` by position, and the data among them, `body`."""

    def __init__(self, rows: list[Row], sep: str, options: Options) -> None:
        if not rows:
            raise LayoutError("The file is empty. Save the table again.")
        self.sep, self.options = sep, options
        self.hashed = options.text is True or all(row.typed[:1] == "#" for row in rows[-2:])
        # The lower rows are clear of titles, so they show what the columns hold.
        self.rows = [row for row in rows if not self._is_comment(row)] or rows
        self.lower = self.rows[len(self.rows) // 2 :][-20:]
        self.width = mode(len(row.cells) for row in self.lower)
        counts = Counter(at for row in self.lower for at in row.filled())
        self.used = sorted(at for at in counts if 2 * counts[at] > len(self.lower))
        self.numeric = list(filter(self._mostly_numbers, counts))

        self.header = Row(0, []) if options.header is False else self._header(rows)
        self.body = list(filter(self._is_below, rows))
        if not self.body:
            raise LayoutError(f"Line {self.header} names the columns, but no rows follow it.")
        self.names = self._names()
        self.width = max(self.width, max(self.names) + 1)
        self._check_for_units()

    def holds(self, row: Row) -> bool:
        """Tell whether a row is data. Refuse it if its cells do not line up with the names."""
        skip, cells = self.options.skip, len(row.cells)
        if row.line in skip or row.is_blank() or not self._is_below(row):
            return False
        if cells < self.width and not (row[max(self.names)] or self.options.fill):
            raise LayoutError(
                f"Line {row} has {cells} of {self.width} cells. Write NA for each missing value.",
                "If only its last values are missing, pass fill=True; if it is not data, "
                f"skip={sorted(skip | {row.line})}.",
            )
        if _HASH.match(row.typed) and not (self.hashed or row.line in self.options.keep):
            raise LayoutError(
                f"Line {row} starts with #, so it may be a comment. Put a space after # if it is.",
                f"If it is data, pass keep={sorted({row.line, *self.options.keep})}.",
            )
        if cells > len(self.names) and (extra := set(row.filled()).difference(self.names)):
            raise LayoutError(
                f'Line {row} has "{row[min(extra)]}" in a column with no name. Name the column, or '
                "put in quotes any value that holds the separator, as a decimal comma can.",
                'You can also pass names=["y", "x", …], row_names=True if the first column labels '
                f"the rows, or skip={sorted(skip | {row.line})}.",
            )
        return True

    def _is_below(self, row: Row) -> bool:
        kept = row.line in self.options.keep
        return row.line > self.header.line and (kept or not self._is_comment(row))

    def _is_comment(self, row: Row) -> bool:
        """Tell a comment from a row that may start with a label such as "#12"."""
        plain = _HASH.match(row.typed) and not (self.hashed or any(map(readings, row.cells)))
        return bool(plain or _COMMENT.match(row.typed))

    def _has_words(self, row: Row, columns: list[int]) -> bool:
        cells = (row[at] for at in columns if row[at] not in self.options.missing)
        return any(re.search(r"[^\W\d]|[%#€$£]", cell) and not readings(cell) for cell in cells)

    def _mostly_numbers(self, at: int) -> bool:
        numbers = sum(bool(readings(row[at])) for row in self.lower)
        return numbers >= max(1, sum(self._has_words(row, [at]) for row in self.lower))

    def _header(self, rows: list[Row]) -> Row:
        if line := self.options.header:
            if asked := [row for row in rows if row.line == line]:
                return self._uncommented(asked[0])
            raise LayoutError(f"Line {line} is empty.", f"header={line} must hold the names.")
        header = self._below_titles([row for row in rows if self._spans(row)] or rows)
        above = [row for row in rows if row.line < header.line]
        if self._is_data(header) and above and self._spans(self._uncommented(above[-1])):
            header = self._uncommented(above[-1])  # as numpy.savetxt writes it
        counts = [sum(map(bool, map(readings, r.cells))) for r in above if not self._is_comment(r)]
        if self._is_data(header) or self._recurs(header):
            problem = f"Line {header} looks like data, and no line above it names the columns."
        elif self._is_sentence(header, rows):
            problem = f'Line {header.line}, "{header.typed.strip()}", may be a title or the header.'
        elif sum(count > 1 for count in counts) > 2:
            problem = f"Line {header} looks like a header, but there is another table above it."
        else:
            return header
        raise LayoutError(
            problem,
            f"Pass header={header.line} if it names the columns. If no line does, pass "
            'header=False and names=["y", "x", …], and leave out any title with skip=.',
        )

    def _spans(self, row: Row) -> bool:
        """Tell whether a row is wide enough to be the header, which may not name the labels."""
        filled = row.filled()
        if self._is_comment(row) or (self.sep == SPACES and len(row.cells) > self.width):
            return False
        one_short = filled in (self.used[1:], self.used[:-1], list(range(self.width - 1)))
        return one_short or 2 * len(filled) > len(self.used)

    def _below_titles(self, rows: list[Row]) -> Row:
        """Pass over titles and an export's details, which can be as wide as the table."""
        coded = [at for at in self.used if all("0" in _shape(row[at]) for row in self.lower)]
        for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
            if self._is_data(row) and not self._has_words(row, self.numeric):
                break
            wordy = self.numeric or any("0" not in _shape(row[at]) for at in coded)
            if wordy and all(row[at] for at in self.used[1:]) and not self._is_data(row):
                title = self._is_data(rows[0]) or rows[0].filled() == row.filled()[:-1]
                if row.line - above.line > below.line - row.line or title:
                    return row
        return rows[0]

    def _is_data(self, row: Row) -> bool:
        """Tell whether a row is like the lower ones. A year can be a name, beside a word."""
        cells = [row[at] for at in self.numeric if row[at]]
        numbers = [cell for cell in cells if readings(cell) and not _YEAR.fullmatch(cell)]
        if numbers or (cells and not self._has_words(row, self.numeric)):
            return True
        others = [other for other in self.lower if other.cells != row.cells]
        alike = [any(_shape(row[at]) == _shape(o[at]) for o in others) for at in row.filled()]
        return 2 * sum(alike) > len(alike)

    def _recurs(self, row: Row) -> bool:
        """Tell whether a row's words are also values of their columns, such as "north" or "lost".

        A column "treatment" may have a level "treatment", so numbers decide if there are any.
        """
        below = [other for other in self.rows if other.line > row.line and other.cells != row.cells]
        columns = [at for at in row.filled() if at in self.numeric]
        found = (any(other[at] == row[at] for other in below) for at in columns or row.filled())
        return all(found) if columns else any(found)

    def _is_sentence(self, row: Row, rows: list[Row]) -> bool:
        """Tell "Mortar setting times", which by chance has a word for each column, from names."""
        if self.width == 1 or (self.sep == "," and ", " in self.lower[-1].typed):
            return False
        typed = row.typed.strip()
        gaps = [b.line - a.line for a, b in pairwise(rows) if a.line >= row.line]
        unlike_names = any(map(str.islower, typed.split())) or not _heads(row, self.lower[-1])
        prose = typed[:1].isupper() and unlike_names
        return bool(_SENTENCE.fullmatch(typed)) and (prose or gaps[:1] > gaps[-1:])

    def _uncommented(self, row: Row) -> Row:
        if not self._is_comment(row):
            return row
        cells = [re.sub(r"^# ?(?=\S+$)", "", row[0]), *row.cells[1:]]  # "# of rooms" is a name
        spare = cells[0] == "#" and len(cells) > self.width
        return Row(row.line, cells[spare:], row.typed.replace("#", " ", 1))

    def _names(self) -> dict[int, str]:
        given, labelled = self.options.names, self.options.row_names
        names = {at: " ".join(self.header[at].split()) for at in self.header.filled()}
        columns = sorted({at for row in self.body for at in row.filled()}.union(names))
        if not names or given is not None:
            given = [f"V{n + 1}" for n in range(len(columns))] if given is None else given
            given = [ROW_NAMES, *given] if labelled and len(given) < len(columns) else given
            if len(given) != len(columns):
                raise LayoutError(f"The table has {len(columns)} columns.", "Name each in names=.")
            names = dict(zip(columns, given, strict=True))
        elif labelled or (labelled is None and self._are_labels(columns[0])):
            if columns[0] < min(names):  # write.csv and to_csv leave the first name blank
                names = {columns[0]: ROW_NAMES} | names
            elif columns[-1] == max(names) + 1 and (labelled or self._is_by_write_table()):
                names = {0: ROW_NAMES} | {at + 1: name for at, name in names.items()}
        if labelled:
            names[min(names)] = ROW_NAMES
        [(name, count)] = Counter(names.values()).most_common(1)
        if count > 1:
            places = listing(n for n, other in enumerate(names.values(), 1) if other == name)
            problem = f'Columns {places} have the same name, "{name}". Rename one in the file.'
            raise LayoutError(problem, f"Or pass names= with {len(names)} different names.")
        return names

    def _are_labels(self, at: int) -> bool:
        """Tell whether each cell of a column names its row: all differ, and none is a measure."""
        measure = "" if self.body[-1].typed.startswith('"') else r"|-\d+|-?\d*[.,]\d+"
        cells = {row[at] for row in self.body if not re.fullmatch(measure, row[at])}
        return len(cells) == len(self.body)

    def _is_by_write_table(self) -> bool:
        """Tell R's header, which has no cell for the labels, from rows that split too often."""
        body, quoted = self.body, self.body[-1].typed.startswith('"')
        if any(len(row.cells) <= max(self.header.filled()) + 1 for row in body) or not self.sep:
            return False
        if quoted or self.sep == ",":  # "1,5" may be one number
            return quoted
        if 0 in self.numeric:
            return any(all(row[0] == str(n) for n, row in enumerate(body, at)) for at in (0, 1))
        two_words = self.sep == SPACES and self._are_labels(1) and body[0][1].istitle()  # New York
        return bool(self.numeric and body[1:]) and not two_words

    def _check_for_units(self) -> None:
        """Refuse rows of words between the names and the first numbers."""
        options, wordy = self.options, []
        named = [at for at, name in self.names.items() if name and not options.is_text(name)]
        columns = [at for at in self.numeric if at in named and self.header.line]
        for row in self.body:
            if any(readings(row[at]) for at in columns):
                break
            if row.line not in options.keep and {row[at] for at in columns} - options.missing:
                wordy.append(row)
        if lines := [row.line for row in wordy]:
            raise LayoutError(
                f"Line {wordy[-1]} has words where the rows below have numbers.",
                f"If these are units or notes, pass skip={sorted(options.skip.union(lines))}; if "
                f"they name the columns, header={lines[-1]}; if they are data, keep={lines}.",
            )


def _heads(row: Row, below: Row) -> bool:
    """Tell whether words with one space between them are spaced as the cells below them are."""
    if "\t" in below.typed.strip():
        return False
    words, cells = (re.finditer(r"\S+", one.typed) for one in (row, below))
    over = (a.start() < b.end() and b.start() < a.end() for a, b in zip(words, cells, strict=False))
    return "  " not in below.typed.strip() or all(over)


def _shape(cell: str) -> str:
    return cell.translate(_ZEROS)
