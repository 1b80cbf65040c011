from fleetline.contracts.config import DownloadVersion, UploadVersion
from fleetline_config.archive.layout import CONFIG, revision_in
from fleetline_config.handlers.editing import downloads


async def test_a_history_of_deltas_comes_whole_in_parts_or_not_at_all(fleet, shop, monkeypatch):
    monkeypatch.setattr(downloads, "PART_CHARACTERS", 5_000)
    await shop.install()
    for number in range(4):
        await shop.save({"title": "x" * 3_000, "replicas": str(number + 2)}, deployed=True)
    whole = (await fleet.send(DownloadVersion(instance="acme"))).files

    parts, start = [], 0
    while start is not None:
        archive = await fleet.send(DownloadVersion(instance="acme", history_from=start))
        parts.append(archive.files)
        start = archive.next_revision
    assert [len(part) for part in parts] == [len(whole) - 2, 2]
    assert parts[0] | parts[1] == whole

    short = (await fleet.send(DownloadVersion(instance="acme", history=False))).files
    assert short == {path: text for path, text in whole.items() if revision_in(path) is None}
    edited = short | {CONFIG: short[CONFIG].replace('"5"', '"6"')}
    assert (await fleet.do(UploadVersion(instance="acme", deployed=True, files=edited))).changed == [
        "replicas"
    ]
