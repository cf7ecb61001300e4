import json
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def cheddar_r():
    path = Path(__file__).parents[1] / "reference" / "cheddar_r.json"
    return json.loads(path.read_text(encoding="utf-8"))
