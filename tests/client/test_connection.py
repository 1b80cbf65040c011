import pytest

from fleetline.client.connection import URL_FILE, Address, Unreachable, default_data_dir, find_url
from fleetline.contracts.errors import Invalid


@pytest.mark.parametrize(
    ("url", "servers", "credential"),
    [
        ("bus", "nats://bus:4222", (None, None, None)),
        (" nats://hunter2@bus:1 ", "nats://bus:1", (None, None, "hunter2")),
        ("tls://ops:hunter2%40@a, tls://b:2", "tls://a:4222,tls://b:2", ("ops", "hunter2@", None)),
        ("nats://[::1]", "nats://[::1]:4222", (None, None, None)),
        ("nats://bus:", "nats://bus:4222", (None, None, None)),
        ("NATS://bus:1/,", "nats://bus:1", (None, None, None)),
    ],
)
def test_an_address_is_split_into_servers_and_a_credential_that_is_never_shown(url, servers, credential):
    address = Address(url)

    assert (str(address), (address.user, address.password, address.token)) == (servers, credential)
    assert "hunter2" not in repr(address)


@pytest.mark.parametrize(
    "url", ["", "http://bus", "nats://", "nats://ops:hunter2/@bus", "bus:99999", "nats://[::1"]
)
def test_anything_else_is_refused_with_an_example(url):
    with pytest.raises(Invalid, match="a NATS URL looks like"):
        Address(url).options()


def test_the_variable_wins_over_the_chosen_folder_and_that_over_the_default(monkeypatch, tmp_path):
    with pytest.raises(Unreachable, match="fleetline up"):
        find_url()
    for folder, url in [(default_data_dir(), "default"), (tmp_path / "chosen", "chosen")]:
        folder.mkdir(parents=True)
        (folder / URL_FILE).write_text(f"{url}\n")

    assert find_url() == "default"
    monkeypatch.setenv("FLEETLINE_DATA_DIR", str(tmp_path / "chosen"))
    assert find_url() == "chosen"
    monkeypatch.setenv("FLEETLINE_NATS_URL", "variable")
    assert find_url() == "variable"
