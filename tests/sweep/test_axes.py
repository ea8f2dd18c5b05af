import pytest

from mark1.errors import InputError
from mark1.lab.sweep.axes import parse_axes


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1, 2,-3", [1, 2, -3]),
        ("0,0.5,1e-3", [0, 0.5, 0.001]),
        ("true,false", [True, False]),
        ("alpha,gamma", ["alpha", "gamma"]),
        ('["sans","serif"],["hand"]', [["sans", "serif"], ["hand"]]),
        ('"a,b",c', ["a,b", "c"]),
        ("Ann's.csv,Bo's.csv", ["Ann's.csv", "Bo's.csv"]),
    ],
)
def test_commas_part_values_except_in_brackets_and_quotes(typed, values):
    assert parse_axes([f"stimuli.key={typed}"]) == {"stimuli.key": values}


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (["machine.theta"], "KEY=V1,V2"),
        (["seed=1,2"], "--repeats"),
        (["theta=1,2"], "a section and a setting"),
        (["machine.theta=1,,2"], "missing"),
        (["machine.theta=1,1.0"], "twice"),
        (["machine.theta=1", "machine.theta=2"], "twice"),
        (["machine.a_units=512,2,048"], "as 2048"),
    ],
)
def test_a_slip_is_refused_with_advice(typed, advice):
    with pytest.raises(InputError, match=advice):
        parse_axes(typed)
