from typing import Annotated

import typer
import yaml

from fleetline.contracts.routing import (
    CheckConsoleVersion,
    ConfigureRouting,
    ExplainRoute,
    GetRouting,
    Routing,
)
from fleetline_cli.arguments import InstanceName, KubeContext, ProductName, Target, given, placement
from fleetline_cli.invocation import fleet, wants_json
from fleetline_cli.output import answer, facts, print_json

app = typer.Typer()


@app.command()
def configure(
    product: ProductName,
    namespace: Annotated[str, typer.Option(help="Where the consoles run.")],
    host: Annotated[str, typer.Option(help="The one host name of all the consoles.")],
    name: Annotated[str, typer.Option(help="What the consoles' objects are named after.")],
    image: Annotated[str, typer.Option(help="The console's image, with {version} in it.")],
    port: Annotated[int, typer.Option(help="The port that a console listens on.")],
    path: Annotated[
        list[str] | None, typer.Option(help="A prefix that is routed by version. Repeatable.")
    ] = None,
    backend: Annotated[str, typer.Option(metavar="istio|gateway-api", help="What routes.")] = "istio",
    target: Target = None,
    context: KubeContext = None,
) -> None:
    """Say where a product's consoles run, and on which host they are reached.

    $ fleetline routing configure shop --namespace shop --host admin.example.com --name admin \
--image "shop/admin:{version}" --port 8080
    """
    choices = given(paths=path, backend=backend, placement=placement(target, context=context))
    command = ConfigureRouting(
        product=product, namespace=namespace, host=host, name=name, image=image, port=port, **choices
    )
    answer(fleet().send(command), _view)


@app.command()
def show(product: ProductName) -> None:
    """Show the consoles that are kept, the default one, and the versions on offer.

    $ fleetline routing show shop
    """
    answer(fleet().send(GetRouting(product=product)), _view)


@app.command()
def render(product: ProductName) -> None:
    """Print the Kubernetes objects of a product's consoles and routes, as kubectl takes them.

    $ fleetline routing render shop
    """
    manifests = fleet().send(GetRouting(product=product)).manifests
    if wants_json():
        print_json({"apiVersion": "v1", "kind": "List", "items": manifests})
    else:
        typer.echo(yaml.safe_dump_all(manifests, sort_keys=False), nl=False)


@app.command()
def explain(
    product: ProductName, url: Annotated[str, typer.Argument(metavar="URL", help="A request.")]
) -> None:
    """Say which console gets a URL, and why.

    $ fleetline routing explain shop "https://admin.example.com/orders?version=1.4.2"
    """
    route = fleet().send(ExplainRoute(product=product, url=url))
    answer(route, f"{route.version or 'No console'}: {route.reason}")


@app.command()
def check(
    instance: InstanceName,
    version: Annotated[str | None, typer.Argument(metavar="VERSION", help="The one in the URL.")] = None,
) -> None:
    """Say whether a console's version is the one that an instance runs, and give the right link.

    $ fleetline routing check acme 1.4.2
    """
    verdict = fleet().send(CheckConsoleVersion(instance=instance, version=version))
    answer(verdict, lambda _: facts(dict(verdict)))


def _view(routing: Routing) -> None:
    objects = [f"{item['kind']}/{item['metadata']['name']}" for item in routing.manifests]
    facts({name: value for name, value in routing if name != "manifests"} | {"objects": "\n".join(objects)})
