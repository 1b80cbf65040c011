"""The stack of docker-compose.yml, under a name and a port of its own."""

import json
import os
import shutil
import subprocess
from uuid import uuid4

from tests.support.machine import ROOT, free_port


def docker(*arguments):
    return subprocess.run(["docker", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


class Compose:
    def __init__(self):
        self.name = f"fleetline-test-{uuid4().hex[:8]}"
        self.variables = os.environ | {
            "COMPOSE_PROJECT_NAME": self.name,
            "COMPOSE_FILE": str(ROOT / "docker-compose.yml"),
            "FLEETLINE_IMAGE": self.name,
            "FLEETLINE_NATS_PORT": str(free_port()),
            "FLEETLINE_HTTP_PORT": str(free_port()),
        }
        plugin = subprocess.run(["docker", "compose", "version"], capture_output=True).returncode == 0
        self.program = ["docker", "compose"] if plugin else [shutil.which("docker-compose")]
        assert all(self.program), "Docker Compose is not installed"

    def __call__(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr + self.attempt("logs", "--tail", "20").stdout
        return done.stdout

    def attempt(self, *arguments):
        return subprocess.run(
            [*self.program, *arguments],
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )

    def up(self, *options):
        self("up", "--wait", "--wait-timeout", "180", *options)

    def url(self, user):
        return self("run", "--rm", "-T", "credentials", "url", user).strip()

    def containers(self):
        """What Docker knows of a container of each service, by the service's name."""
        found = json.loads(docker("inspect", *self("ps", "--all", "--quiet").split()))
        return {each["Config"]["Labels"]["com.docker.compose.service"]: each for each in found}

    def remove(self):
        self("--profile", "demo", "down", "--volumes", "--remove-orphans", "--timeout", "1")
        subprocess.run(["docker", "image", "rm", self.name], capture_output=True)
