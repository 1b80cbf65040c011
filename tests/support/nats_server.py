"""A real nats-server on a free loopback port, which a test can kill, wipe and start again."""

import re
import shutil
import subprocess
import time

from fleetline_server.nats_program import find_nats_server
from tests.support.machine import Loopback, free_port


def nats_version():
    said = subprocess.check_output([find_nats_server(), "--version"], text=True)
    return tuple(map(int, re.findall(r"\d+", said)[:2]))


class NatsServer:
    def __init__(self, folder, *arguments, host=Loopback):
        self.host = host
        self.folder = folder
        self.port = free_port()
        self.url = f"nats://{host.address}:{self.port}"
        self.arguments = arguments
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        log = self.folder / "log"
        address = ("-a", self.host.address, "-p", str(self.port))
        command = [find_nats_server(), *address, "-js", "-sd", self.folder]
        with log.open("w") as output, self.host.entered():
            self.process = subprocess.Popen([*command, *self.arguments], stdout=output, stderr=output)
        while "Server is ready" not in log.read_text():
            assert self.process.poll() is None, log.read_text()
            time.sleep(0.005)

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def wipe(self):
        self.kill()
        shutil.rmtree(self.folder / "jetstream")
        self.start()
