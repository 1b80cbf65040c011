import pytest

from fleetline.console import versioned_url


@pytest.mark.parametrize(
    ("url", "version", "expected"),
    [
        ("/edit/acme", "1.9.3", "/edit/acme?version=1.9.3"),
        ("/edit/acme", "v1.9.3+b7", "/edit/acme?version=1.9.3_b7"),
        (
            "https://a.example/x?q=a%20b&flag#top",
            "1.9.3",
            "https://a.example/x?q=a%20b&flag&version=1.9.3#top",
        ),
        ("/x?version=1.0.0&subversion=2&version", "1.9.3", "/x?subversion=2&version=1.9.3"),
    ],
)
def test_a_link_gets_one_version_and_keeps_the_rest(url, version, expected):
    assert versioned_url(url, version) == expected


def test_what_is_no_version_is_refused():
    with pytest.raises(ValueError, match="is not a version"):
        versioned_url("/", "1.9&admin=1")
