import pytest

from mlrlearn import MlrError, load

# dim() of each data set in R, less cheddar's Case.
SHAPES = {
    "airquality": (153, 6),
    "anscombe": (11, 8),
    "diabetes": (442, 11),
    "huron": (98, 2),
    "penguins": (344, 8),
    "salaries": (397, 6),
    "trees": (31, 3),
    "warpbreaks": (54, 3),
    "cement": (13, 5),
    "cheddar": (30, 4),
    "longley": (16, 7),
}
TEXT = {
    "penguins": ["species", "island", "sex"],
    "salaries": ["rank", "discipline", "sex"],
    "warpbreaks": ["wool", "tension"],
}


@pytest.mark.parametrize(("name", "shape"), SHAPES.items())
def test_each_data_set_has_its_types_and_is_numbered_from_one(name, shape):
    table = load(name)
    assert table.shape == shape
    assert list(table.select_dtypes(exclude="number")) == TEXT.get(name, [])
    assert list(table.index) == list(range(1, shape[0] + 1))


def test_case_is_the_index_of_cheddar():
    assert load("cheddar").index.name == "Case"


def test_airquality_has_the_missing_values_that_r_has():
    assert list(load("airquality").isna().sum()) == [37, 7, 0, 0, 0, 0]


def test_changing_a_copy_leaves_the_next_alone():
    table = load("cheddar")
    table.loc[1, "taste"] = 0
    assert load("cheddar").loc[1, "taste"] == 12.3


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(MlrError, match=r'Did you mean "cheddar".*read_table'):
        load("cheddar.csv")
