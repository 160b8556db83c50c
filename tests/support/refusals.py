"""One way to expect a refusal, from the domain and from a server alike."""

from contextlib import contextmanager

import pytest

from fraylog.domain.refusal import Refusal
from tests.support.hosted import Refused


@contextmanager
def refused(code, naming=""):
    with pytest.raises((Refusal, Refused)) as caught:
        yield caught
    assert caught.value.code == code, caught.value.message
    assert naming.lower() in caught.value.message.lower()
