from typing import Annotated

import typer

from fleetline.contracts.policy import Freezes, LiftFreeze, ListFreezes, SetFreeze
from fleetline_cli.arguments import Reason, Selector, moment
from fleetline_cli.failures import WrongUsage
from fleetline_cli.invocation import send
from fleetline_cli.output import answer, table

app = typer.Typer()

FreezeName = Annotated[str, typer.Argument(metavar="NAME", help="The freeze's name, such as year-end.")]
OfProduct = Annotated[str | None, typer.Option("--product", metavar="PRODUCT", help="For a whole product.")]
OfInstance = Annotated[str | None, typer.Option("--instance", metavar="INSTANCE", help="For one instance.")]


@app.command("set")
def set_freeze(
    name: FreezeName,
    until: Annotated[str, typer.Option(metavar="TIME", help="When it is over. A date means its 00:00 UTC.")],
    start: Annotated[str | None, typer.Option("--from", metavar="TIME", help="Now, unless given.")] = None,
    product: OfProduct = None,
    instance: OfInstance = None,
    selector: Selector = None,
    reason: Reason = None,
) -> None:
    """Start no upgrade for a while. It replaces a freeze of the same name.

    $ fleetline freeze set year-end --product shop --from 2027-12-20 --until 2028-01-05
    $ fleetline freeze set audit --instance acme --until 2027-03-31 --reason "The annual audit"
    """
    _one_of(product, instance)
    command = SetFreeze(
        product=product,
        instance=instance,
        name=name,
        start=None if start is None else moment(start),
        end=moment(until),
        selector=selector,
        reason=reason,
    )
    answer(send(command), _view)


@app.command()
def lift(name: FreezeName, product: OfProduct = None, instance: OfInstance = None) -> None:
    """End a freeze, or call it off.

    $ fleetline freeze lift year-end --product shop
    """
    _one_of(product, instance)
    answer(send(LiftFreeze(product=product, instance=instance, name=name)), _view)


@app.command("list")
def list_freezes(product: OfProduct = None, instance: OfInstance = None) -> None:
    """List a product's freezes, or all that apply to an instance.

    $ fleetline freeze list --instance acme
    """
    _one_of(product, instance)
    answer(send(ListFreezes(product=product, instance=instance)), _view)


def _one_of(product: str | None, instance: str | None) -> None:
    if (product is None) == (instance is None):
        raise WrongUsage("give either --product or --instance")


def _view(freezes: Freezes) -> None:
    rows = (
        {
            "freeze": freeze.name,
            "from": freeze.start,
            "until": freeze.end,
            "for": freeze.instance or freeze.selector or "all",
            "reason": freeze.reason,
        }
        for freeze in freezes.items
    )
    table(rows, empty="No freezes.")
