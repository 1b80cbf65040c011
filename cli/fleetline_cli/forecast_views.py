"""Asking for a forecast, and showing one."""

from fleetline.contracts.policy import Forecast, ForecastUpgrade, GetForecast, Stall, Wave
from fleetline_cli.invocation import send
from fleetline_cli.output import Row, plain, say, table


def fetch(query: GetForecast, most: int | None) -> Forecast:
    """The forecast with all its upgrades, or with the first `most`."""
    query = query.model_copy(update={"limit": 1000 if most is None else min(max(most, 1), 1000)})
    page = send(query)
    items = list(page.items)
    while page.next_cursor and (most is None or len(items) < most):
        page = send(query.model_copy(update={"cursor": page.next_cursor}))
        items += page.items
    return page.model_copy(update={"items": items[:most], "next_cursor": None})


def show(forecast: Forecast) -> None:
    changes = [{"when": each.at, "version": each.version, "is": each.change} for each in forecast.changes]
    upgrades, waves = map(_upgrade, forecast.items), map(_wave, forecast.waves)
    for rows in filter(None, map(list, (upgrades, changes, waves, map(_stall, forecast.stalls)))):
        table(rows)
        say("")
    say(f"{forecast.total:,} upgrade{'' if forecast.total == 1 else 's'} until {plain(forecast.until)}.")


def _upgrade(upgrade: ForecastUpgrade) -> Row:
    return {
        "starts": upgrade.at,
        "instance": upgrade.instance,
        "from": upgrade.from_version,
        "to": upgrade.to_version,
        "kind": upgrade.kind,
        "how": "requested" if upgrade.manual else "forced" if upgrade.forced else "automatic",
    }


def _wave(wave: Wave) -> Row:
    return {
        "instances": wave.instances,
        "upgrade": f"forced {wave.kind}" if wave.forced else wave.kind,
        "to": wave.to_version,
        "first": wave.first,
        "last": wave.last,
    }


def _stall(stall: Stall) -> Row:
    return {
        "instances": stall.instances,
        "status": stall.status,
        "from": stall.since,
        "such as": stall.examples[0],
        "reason": stall.reason,
    }
