import pytest

from fraylog.server.hosting.addresses import check_public_url


@pytest.mark.parametrize(
    ("given", "start"),
    [
        (" https://fray.example/ ", "https://fray.example"),
        ("https://games.example:8443/fray/", "https://games.example:8443/fray"),
    ],
)
def test_links_start_with_the_public_url_and_its_path(given, start):
    assert check_public_url(given) == start
