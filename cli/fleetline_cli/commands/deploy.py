from typing import Annotated

import typer

from fleetline.contracts.config import DeployVersion
from fleetline.contracts.stage import Numbered, RollBack
from fleetline_cli import goals
from fleetline_cli.arguments import Current, InstanceName, Sequence, Timeout, Wait, choice
from fleetline_cli.output import say
from fleetline_cli.revisions import revise
from fleetline_cli.waiting import carry_out

app = typer.Typer()


@app.command()
def deploy(
    instance: InstanceName,
    sequence: Sequence = None,
    current: Current = False,
    wait: Wait = False,
    timeout: Timeout = None,
) -> None:
    """Deploy an app version's current revision, of the latest unless told otherwise.

    A newer release goes through `instance upgrade`, and an older one through `rollback`.

    $ fleetline deploy acme --current --wait
    """
    revise(DeployVersion(**choice(instance, sequence, current)), wait, timeout)


@app.command()
def rollback(
    instance: InstanceName,
    number: Annotated[
        int | None, typer.Argument(min=1, metavar="NUMBER", help="The one active before, unless given.")
    ] = None,
    wait: Wait = False,
    timeout: Timeout = None,
) -> None:
    """Run what an earlier StageVersion ran, as a new StageVersion.

    $ fleetline rollback acme --wait
    $ fleetline rollback acme 3
    """

    def view(made: Numbered) -> None:
        say(f"{instance} is rolling back, as StageVersion {made.number}.")

    carry_out(RollBack(instance=instance, number=number), view, goals.activated, wait, timeout)
