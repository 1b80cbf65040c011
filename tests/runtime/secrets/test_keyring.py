import os

import pytest

from fleetline.runtime.secrets.keyring import Keyring, Undecryptable


def test_data_opens_only_unaltered_in_its_own_context_and_with_its_own_key():
    keyring = Keyring.generate()
    sealed = keyring.encrypt(b"hunter2", "acme")

    assert keyring.decrypt(sealed, "acme") == b"hunter2"
    assert keyring.encrypt(b"hunter2", "acme") != sealed
    for ring, data, context in [
        (keyring, sealed, "globex"),
        (keyring, sealed[:-1] + bytes([sealed[-1] ^ 1]), "acme"),
        (keyring, sealed[:6], "acme"),
        (Keyring.generate(), sealed, "acme"),
    ]:
        with pytest.raises(Undecryptable):
            ring.decrypt(data, context)


def test_a_new_first_key_encrypts_while_the_old_one_still_decrypts():
    old = Keyring.generate()
    new = Keyring(digest_key=old.digest_key, keys=[os.urandom(32), *old.keys])

    assert new.decrypt(old.encrypt(b"hunter2", "acme"), "acme") == b"hunter2"
    assert new.fingerprint == old.fingerprint
    with pytest.raises(Undecryptable):
        old.decrypt(new.encrypt(b"hunter2", "acme"), "acme")


def test_the_second_of_two_processes_to_create_a_key_file_keeps_the_first_ones(tmp_path):
    Keyring.create(path := tmp_path / "keys.json")
    first = path.read_text()
    Keyring.create(path)

    assert path.read_text() == first
    assert list(tmp_path.iterdir()) == [path]


def test_a_key_that_the_file_has_gained_is_read_from_it_once(tmp_path):
    Keyring.create(path := tmp_path / "keys.json")
    running = Keyring.load(path)
    (rotated := running.with_new_key()).save(path)
    sealed = rotated.encrypt(b"hunter2", "acme")

    assert running.decrypt(sealed, "acme") == b"hunter2"
    path.unlink()
    assert running.decrypt(sealed, "acme") == b"hunter2"
