"""A key changes with all that a function can see, and with nothing else."""

from functools import partial

import numpy as np

from pages.ui.cache_keys import key_of


def test_closed_over_values_and_arguments_count():
    def closing(value):
        return lambda: value

    array = np.arange(3)
    for make in closing, lambda value: partial(print, value), lambda value: lambda given=value: given:
        for one, other in (1, 2), ([1], [2]), ({"a": 1}, {"a": 2}), (array, array + 1):
            assert key_of(make(one)) == key_of(make(one))
            assert key_of(make(one)) != key_of(make(other))


def test_a_pages_variables_count_if_the_function_reads_them():
    def run_page(**variables):
        page = {"__name__": "__main__", **variables}
        exec("def helper(): return [depth for _ in 'ab'] or helper()\nfunction = lambda: helper()", page)
        return key_of(page["function"])

    assert run_page(depth=1, other=1) == run_page(depth=1, other=2)
    assert run_page(depth=1) != run_page(depth=2)
