"""All that an assigned notebook knows: the form of each part, and an envelope for each student.

An envelope is found and opened with its student's id, so a sheet for the whole class lists nobody.
A personal notebook has the same sheet, with one envelope.
"""

import json
import unicodedata
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from hashlib import pbkdf2_hmac, shake_256
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.classroom.student.form_json import form_from_json
from mlrlearn.classroom.student.records import Stamp
from mlrlearn.classroom.student.table_json import table_from_json
from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.forms import Choice, Form

VERSION = 2
_ROUNDS = 5_000  # of hashing for each id, which slows down the trying of all ids

Options = dict[str, list[str]]  # a choice's texts in one student's order, by "exercise part"


@dataclass(frozen=True)
class Envelope:
    """What is one student's own. It has initials, since a classmate could guess the id."""

    student: str
    initials: str
    ticket: str
    data: dict[str, Any]
    options: Options = field(default_factory=dict)


@dataclass(frozen=True)
class Sheet:
    """An assignment as one student sees it."""

    title: str
    stamp: Stamp
    initials: str
    forms: dict[int, dict[str, Form]]  # a choice has its texts in this student's order
    data: pd.DataFrame


def write_sheet(
    title: str, ticket: str, forms: Mapping[int, Any], envelopes: Sequence[Envelope]
) -> str:
    """Seal the envelopes with the class's ticket. What they all hold is written once, outside.

    >>> from mlrlearn.classroom.student.table_json import table_to_json
    >>> envelope = Envelope("ab7", "E. P.", "5e1f", table_to_json(cheddar))
    >>> text = write_sheet("week5", "c1a5", {7: {"sigma2": {"kind": "Number"}}}, [envelope])
    >>> open_sheet(text, Stamp("cheddar", " AB7", "c1a5")).stamp
    Stamp(lab='cheddar', student='ab7', ticket='5e1f')
    """
    tables = [[one.data["index"], *one.data["columns"]] for one in envelopes]
    shared = [column for column in tables[0] if all(column in table for table in tables)]
    texts = sorted({text for one in envelopes for some in one.options.values() for text in some})
    sealed = {}
    for one, table in zip(envelopes, tables, strict=True):
        content = vars(one) | {
            "data": [shared.index(column) if column in shared else column for column in table],
            "options": {part: [*map(texts.index, some)] for part, some in one.options.items()},
        }
        label, secret = _keys(one.student, ticket)
        sealed[label] = b64encode(
            _mask(zlib.compress(json.dumps(content).encode()), secret)
        ).decode()
    sheet = {"version": VERSION, "title": title, "forms": forms, "shared": shared, "texts": texts}
    return json.dumps(sheet | {"envelopes": dict(sorted(sealed.items()))})


def open_sheet(text: str, claim: Stamp) -> Sheet:
    """Read a sheet, for the student and the ticket that the notebook's opening cell names."""
    try:
        sheet = json.loads(text)
        if sheet["version"] > VERSION:
            raise MlrError(
                "This assignment was set with a newer mlrlearn. Upgrade yours to open it."
            )
        forms = {
            int(number): {name: form_from_json(form) for name, form in parts.items()}
            for number, parts in sheet["forms"].items()
        }
        if sheet["version"] == 1:
            return Sheet(claim.lab, claim, "", forms, table_from_json(sheet["data"]))
        own = _unsealed(sheet, claim)
        for part, texts in own.options.items():
            number, name = part.split()
            forms[int(number)][name] = Choice(sheet["forms"][number][name]["options"], texts)
        stamp = Stamp(claim.lab, own.student, own.ticket)
        data = table_from_json(own.data)
        return Sheet(sheet["title"], stamp, own.initials, forms, data)
    except MlrError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error) as error:
        raise MlrError(
            "The folded cell has been changed. Copy it afresh from the notebook that you were sent."
        ) from error


def folded_id(student: str) -> str:
    """Drop what does not tell ids apart: letter case, outer spaces and how accents are coded."""
    return unicodedata.normalize("NFD", student.strip()).upper().casefold()


def _unsealed(sheet: Mapping[str, Any], claim: Stamp) -> Envelope:
    if not claim.student.strip():
        raise MlrError(
            'Type your id between the quotation marks of student="", and run this again.'
        )
    label, secret = _keys(claim.student, claim.ticket)
    if label not in sheet["envelopes"]:
        raise MlrError(
            f'This assignment has no student with the id "{claim.student}". Check every character, '
            "and keep any zeros at its start. If it is right, ask your instructor to add you."
        )
    content = json.loads(zlib.decompress(_mask(b64decode(sheet["envelopes"][label]), secret)))
    index, *columns = (
        sheet["shared"][column] if isinstance(column, int) else column for column in content["data"]
    )
    options = {
        part: [sheet["texts"][at] for at in some] for part, some in content["options"].items()
    }
    return Envelope(**content | {"data": {"index": index, "columns": columns}, "options": options})


@cache
def _keys(student: str, ticket: str) -> tuple[str, bytes]:
    """Derive from an id the label of its envelope, and the secret that masks it."""
    typed = folded_id(student).encode("utf-8", errors="replace")
    key = pbkdf2_hmac("sha256", typed, ticket.encode(), _ROUNDS)
    return key[:8].hex(), key[8:]


def _mask(content: bytes, secret: bytes) -> bytes:
    """Hide bytes, or bring hidden ones back."""
    stream = shake_256(secret).digest(len(content))
    return (np.frombuffer(content, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
