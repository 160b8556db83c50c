import weakref

from fraylog.domain.sheets.form import Form
from fraylog.domain.systems.d26.sheet import Sheet
from tests.support.sheets import BRANN


class Values(dict):
    """Unlike a plain dict, it can be watched for being freed."""


def test_large_sheets_are_forgotten_oldest_first_and_never_all_at_once():
    form = Form("sheet", Sheet)
    large = form.checked(BRANN | {"weapons": [{"name": f"Blade {n}"} for n in range(50)]})
    watched, held = [], []
    for _ in range(1_500):
        form.typed(copy := Values(large))
        watched.append(weakref.ref(copy))
        held.append(sum(each() is not None for each in watched))
    assert held == sorted(held) and 500 < held[-1] < 700
    assert all(each() is not None for each in watched[-held[-1] :])
