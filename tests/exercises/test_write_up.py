"""Finding the errors in a write-up."""

import pandas as pd
import pytest

import mlrlearn as mlr
from mlrlearn.exercises import Study, write_up
from mlrlearn.exercises.judge import judge

RECIPE = write_up(faulty={2: "Why 2.", 10: "Why 10."}, sound={1: "Why 1.", 3: "Why 3."})


def verdict(errors):
    return judge(RECIPE, Study(pd.DataFrame()), {"errors": errors})


@pytest.mark.parametrize("errors", [[2, 10], (10, 2), {2, 10}, ["2", "10"], "2, 10", "2 and 10"])
def test_the_numbers_may_come_in_any_form(errors):
    assert verdict(errors).correct


@pytest.mark.parametrize(
    ("errors", "told"),
    [
        ([2], ["Why 10."]),
        ([1, 2, 10], ["Why 1."]),
        ([2, 3], ["Why 3."]),
        ([], ["Why 2."]),
        ([1, 3], []),
    ],
)
def test_the_first_of_one_or_two_slips_is_explained(errors, told):
    assert not verdict(errors).correct
    assert [mistake.explanation for mistake in verdict(errors).mistakes] == told


def test_a_sentence_cannot_be_both():
    with pytest.raises(mlr.MlrError, match=r"Sentence 1 .* both"):
        write_up(faulty={1: "Wrong."}, sound={1: "Right."})
