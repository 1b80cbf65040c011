"""The till as a process of its own. It prints `ready`, and `waiting` once a handler is at the gate."""

import asyncio

from fleetline.runtime.host import serve
from fleetline.runtime.settings import Settings
from tests.runtime.toy import Toys


async def main():
    toys = Toys()
    async with serve(toys.till, Settings()):
        print("ready", flush=True)
        await asyncio.to_thread(toys.entered.wait)
        print("waiting", flush=True)
        await asyncio.Event().wait()


asyncio.run(main())
