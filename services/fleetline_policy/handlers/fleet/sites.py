"""Following stage's record of the sites: reviewing their instances, and announcing a silence."""

from dataclasses import replace

from fleetline.contracts.stage import SiteAdded, SiteHeard, SiteRemoved, SiteSilent
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Timer, Transaction, View
from fleetline_policy.domain import site_contact
from fleetline_policy.domain.site_contact import SiteState
from fleetline_policy.handlers.committing.commits import BATCH, current_product, review_each
from fleetline_policy.store import instances, sites

handlers = Handlers()


class SiteChanged(Timer):
    """Review a site's instances in name order, starting after the name `after`."""

    site: str
    after: str = ""


class SiteNoticeDue(Timer):
    site: str


def check_exists(view: View, site: str | None) -> None:
    if site and not sites.find(view.db, site):
        view.catch_up("stage")
        raise site_contact.unknown(site, sites.names(view.db))


@handlers.event
def note_site(tx: Transaction, event: SiteAdded) -> None:
    _commit(tx, SiteState(event.site))


@handlers.event
def note_contact(tx: Transaction, event: SiteHeard) -> None:
    _commit(tx, replace(_site(tx, event.site), silence=None))


@handlers.event
def note_silence(tx: Transaction, event: SiteSilent) -> None:
    site = replace(_site(tx, event.site), silence="silent", last_heard_at=event.last_heard)
    _commit(tx, site_contact.put_off_notice(site, tx.now) if event.with_all_sites else site)


@handlers.event
def forget_site(tx: Transaction, event: SiteRemoved) -> None:
    sites.delete(tx.db, event.site)
    tx.set_timer(SiteChanged(site=event.site), tx.now)


@handlers.timer
def review_site(tx: Transaction, timer: SiteChanged) -> None:
    found = instances.at_site(tx.db, timer.site, timer.after, BATCH)
    for product, name in found:
        review_each(tx, current_product(tx, product), [name])
    if len(found) == BATCH:
        tx.set_timer(SiteChanged(site=timer.site, after=found[-1][1]), tx.now)


@handlers.timer
def announce_lasting_silence(tx: Transaction, timer: SiteNoticeDue) -> None:
    if site := sites.find(tx.db, timer.site):
        _commit(tx, site)


def _site(view: View, name: str) -> SiteState:
    return sites.find(view.db, name) or SiteState(name)


def _commit(tx: Transaction, site: SiteState) -> None:
    site, event, again_at = site_contact.announce(site, tx.now)
    sites.save(tx.db, site)
    tx.set_timer(SiteChanged(site=site.name), tx.now)
    if event:
        tx.emit(event)
    if again_at:
        tx.set_timer(SiteNoticeDue(site=site.name), again_at)
