"""Send one service far more than it can take, and watch its memory: `python -m tools.flood`. Linux only."""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from time import monotonic

from fleetline import AsyncClient
from fleetline.contracts.errors import Unavailable
from fleetline.contracts.policy import ListProducts
from fleetline_cli.stack.nats_server import own_nats_server

_COMMAND, _QUERY = "fleetline.cmd.policy.ConfigureProduct", "fleetline.query.policy.ListProducts"
_SMALL = b'{"product": "shop"}'
_FLOODS = [
    (_COMMAND, _SMALL, 100_000),
    (_COMMAND, _SMALL, 400_000),
    (_QUERY, b"{}", 100_000),
    (_COMMAND, _SMALL.ljust(900_000), 3_000),
]


async def flood(url: str, service: int, subject: str, body: bytes, count: int) -> str:
    outcomes: Counter[str] = Counter()
    async with AsyncClient(url) as client:
        bus, before, began = client.bus, _peak_megabytes(service), monotonic()
        replies = await bus.subscribe(bus.new_inbox(), pending_msgs_limit=count, pending_bytes_limit=2**31)
        for _ in range(count):
            await bus.publish(subject, body, reply=replies.subject)
        sent_in = monotonic() - began
        with suppress(TimeoutError):
            while outcomes.total() < count:
                reply = json.loads((await replies.next_msg(10)).data)
                outcomes["ok" if reply["ok"] else reply["error"]["code"]] += 1
        try:
            await client.send(ListProducts())
        except Unavailable as outage:
            return f"the service did not recover: {outage}"
    return (
        f"{count:,} of {len(body):,} bytes to {subject} in {sent_in:.1f} s: {dict(outcomes)}, "
        f"{count - outcomes.total():,} unanswered; peak memory {before} -> {_peak_megabytes(service)} MB"
    )


def _peak_megabytes(process: int) -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) // 1024


async def main(folder: Path) -> None:
    async with own_nats_server(folder / "nats", 0) as url:
        serve = [sys.executable, "-m", "fleetline_cli", "serve", "policy", "--data-dir", str(folder)]
        for subject, body, count in _FLOODS:
            with subprocess.Popen(serve, env={"FLEETLINE_NATS_URL": url}, stdout=subprocess.PIPE) as service:
                try:
                    assert service.stdout
                    await asyncio.to_thread(service.stdout.readline)
                    print(await flood(url, service.pid, subject, body, count), flush=True)
                finally:
                    service.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
