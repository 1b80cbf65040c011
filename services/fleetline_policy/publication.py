"""Whether the versions that a new list adds have a release. config knows that a moment before policy."""

from fleetline.contracts.errors import Unavailable
from fleetline.runtime.transaction import View
from fleetline_policy.products import Update
from fleetline_policy.wording import listing


def hear_from_config(view: View) -> bool:
    """Start the request again with all that config has published. False if config does not answer."""
    try:
        view.catch_up("config")
    except Unavailable:
        return False
    return True


def warnings(view: View, update: Update) -> list[str]:
    if not (versions := listing(update.unpublished)):
        return []
    if hear_from_config(view):
        return [f"instances will wait for a release that is not published yet: {versions}"]
    return [f"config did not answer, so this release may not be published: {versions}"]
