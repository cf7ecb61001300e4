from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from functools import partial

import numpy as np
import pytest

from mlrlearn.exercises.answers.precision import Match, match, match_end

RNG = np.random.default_rng(0)
VALUES = [
    *(RNG.choice([-1, 1], 300) * 10 ** RNG.uniform(-12, 12, 300)),
    *(99.96, 0.99951, 1000.4, 1.125, 2.675, 1e-300),
]


def test_every_rounding_to_three_or_more_digits_is_equal():
    for value in VALUES:
        for digits in range(3, 18):
            assert match(float(f"{value:.{digits}g}"), value) is Match.EQUAL


def test_a_figure_printed_to_four_digits_may_be_rounded_again():
    for value in [*VALUES, 15.648]:
        printed = Decimal(f"{value:.4g}")
        for halves in (ROUND_HALF_UP, ROUND_HALF_DOWN):
            again = Context(prec=3, rounding=halves).create_decimal(printed)
            assert match(float(again), value) >= Match.ACCURATE


def test_two_digits_are_enough_only_when_the_third_could_be_zero():
    for value in VALUES:
        two, three = float(f"{value:.2g}"), float(f"{value:.3g}")
        unit = 10 ** np.floor(np.log10(abs(value)) - 2)
        otherwise = Match.ACCURATE if abs(two - value) <= 0.55 * unit else Match.ROUGH
        assert match(two, value) is (Match.EQUAL if two == three else otherwise)


@pytest.mark.parametrize("given", [102.62, 102.64, 102.14, 10.13**2, 103.13])
def test_a_value_as_near_as_a_rounding_could_be_is_accurate(given):
    assert match(given, 102.6312) is Match.ACCURATE


@pytest.mark.parametrize("given", [102.08, 103.19, 10.1**2])
def test_a_value_further_off_is_merely_close(given):
    assert match(given, 102.6312) is Match.CLOSE


def test_a_nearer_value_never_fails_where_a_further_one_passes():
    rng = np.random.default_rng(1)
    for value in VALUES[:-1]:
        width = abs(value) * 10 ** rng.uniform(-4, 2)
        errors = rng.choice([-1, 1], 25) * 10 ** rng.uniform(-7, -1, 25)
        tries = [*(value * (1 + errors)), *(value + width * errors)]
        tries += [float(f"{one:.{digits}g}") for one in tries[::5] for digits in (1, 2, 3, 4)]
        tries.sort(key=lambda one: abs(one - value))
        for compare in (match, partial(match_end, width=width)):
            passes = [compare(one, value) >= Match.ACCURATE for one in tries]
            assert passes == sorted(passes, reverse=True), value


def test_digits_are_counted_from_the_true_value_across_a_power_of_ten():
    assert match(100, 99.96) is Match.EQUAL
    assert match(100, 99.6) is Match.ROUGH


def test_a_tie_may_be_rounded_either_way():
    assert match(1.12, 1.125) is match(1.13, 1.125) is Match.EQUAL


def test_zero_is_no_rounding_of_a_small_p_value():
    assert match(0, 3.8e-6) is Match.DIFFERENT
    assert match(0, 0) is Match.EQUAL


def test_an_end_near_zero_needs_few_digits_and_a_narrow_interval_many():
    assert match_end(0, 0.02, width=50) is Match.EQUAL
    assert match_end(1000, 1000.2, width=0.5) is Match.ROUGH
    assert match_end(1000.201, 1000.2012, width=0.5) is Match.EQUAL
    assert match_end(1003.7, 1000.2, width=0.5) is Match.DIFFERENT
