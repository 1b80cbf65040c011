"""`make bench`: saves per second through a real `fleetline up`, with every commit synced to disk."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from os import environ
from pathlib import Path
from time import perf_counter

import yaml

from fleetline import AsyncClient
from fleetline.contracts.config import PublishRelease, SaveConfig
from fleetline.contracts.policy import ConfigureProduct, OnboardInstance, SetSupportedVersions

SECONDS = 5
CLIENTS = (1, 32)
NAMES = [f"setting_{number}" for number in range(20)]

_SCHEMA = {
    "apiVersion": "kots.io/v1beta1",
    "kind": "Config",
    "spec": {"groups": [{"name": "all", "items": [{"name": name, "type": "text"} for name in NAMES]}]},
}
_TEMPLATE = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n" + "".join(
    f'  {name}: repl{{{{ ConfigOption "{name}" | quote }}}}\n' for name in NAMES
)
_fresh = count()


@contextmanager
def stack() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="fleetline-bench-") as folder:
        command = [
            str(Path(sys.executable).with_name("fleetline")),
            "up",
            "--data-dir",
            folder,
            "--nats-port=0",
        ]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, env=environ | {"XDG_STATE_HOME": folder}
        ) as up:
            try:
                if not (up.stdout and up.stdout.readline().startswith(b"ready")):
                    sys.exit("the stack did not start")
                yield Path(folder, "nats-url").read_text().strip()
            finally:
                up.terminate()


async def prepare(url: str) -> None:
    async with AsyncClient(url) as fleet:
        files = {"config.yaml": yaml.safe_dump(_SCHEMA), "settings.yaml": _TEMPLATE}
        await fleet.send(ConfigureProduct(product="bench"))
        await fleet.send(PublishRelease(product="bench", version="1.0.0", files=files))
        await fleet.send(SetSupportedVersions(product="bench", versions=["1.0.0"]))
        for number in range(max(CLIENTS)):
            await fleet.send(
                OnboardInstance(product="bench", instance=f"i{number}", window="always", deploy=False)
            )
        await fleet.catch_up()


async def keep_saving(url: str, instance: str) -> list[float]:
    """How long each save took."""
    async with AsyncClient(url) as fleet:
        latencies, end = [], perf_counter() + SECONDS
        while (began := perf_counter()) < end:
            values = dict.fromkeys(NAMES, f"value {next(_fresh)}")
            await fleet.send(SaveConfig(instance=instance, sequence=0, values=values))
            latencies.append(perf_counter() - began)
        return latencies


async def main(url: str) -> None:
    await prepare(url)
    print("SaveConfig: 20 values checked against a schema, and one template rendered")
    for clients in CLIENTS:
        runs = await asyncio.gather(*(keep_saving(url, f"i{number}") for number in range(clients)))
        latencies = [latency for run in runs for latency in run]
        rate, median = len(latencies) / SECONDS, statistics.median(latencies) * 1000
        print(f"{clients:>3} client(s): {rate:>7,.0f} saves per second, median {median:.1f} ms")


if __name__ == "__main__":
    with stack() as address:
        asyncio.run(main(address))
