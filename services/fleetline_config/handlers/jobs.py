"""What each render job does. Its row is deleted in the transaction of its result, so it takes effect once."""

from dataclasses import replace

from fleetline.runtime.failures import as_refusal
from fleetline.runtime.store.bulk import SharedReads
from fleetline.runtime.store.database import is_transient
from fleetline.runtime.store.schema import Schema
from fleetline.runtime.store.transaction import Cause, Transaction
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.jobs import (
    CheckNextStep,
    Job,
    Onboard,
    Recheck,
    Redeploy,
    Retarget,
    TakeProfile,
    Upgrade,
)
from fleetline_config.handlers.profiles import assignments
from fleetline_config.handlers.steps import deploying
from fleetline_config.store import history, instances, jobs


def run_job(service: Schema, queued: jobs.Queued, tx: Transaction) -> None:
    instance = instances.by_uid(tx, queued.uid)
    if instance is None or not jobs.is_next(tx, queued):
        return  # The job was cancelled, or another replica has finished it.
    tx = replace(tx, cause=queued.cause or Cause(queued.actor, queued.correlation_id))
    try:
        with tx.batch.savepoint():
            after = _carry_out(tx, instance, queued.job)
    except Exception as error:
        if is_transient(error):
            raise
        refusal = as_refusal(service, f"the render job {queued.job.kind}", error, queued.correlation_id)
        if isinstance(queued.job, TakeProfile):
            after = assignments.refuse(tx, instance, queued.job, refusal.message)
        else:
            after = deploying.give_up(tx, instance, queued.job, refusal.message)
    instances.update(tx, instance, after)
    jobs.remove(tx, [queued.id])


def preload_jobs(reads: SharedReads, queued: list[jobs.Queued]) -> None:
    """A job starts again after each call to a worker, and reads all this each time."""
    jobs.preload(reads, queued)
    found = instances.preload_by_uid(reads, [each.uid for each in queued])
    history.preload_deployed(reads, found)


def _carry_out(tx: Transaction, instance: Instance, job: Job) -> Instance:
    match job:
        case Onboard():
            return deploying.onboard(tx, instance, adopt=job.adopt)
        case Retarget():
            return instance if instance.running else deploying.retarget(tx, instance, job.version)
        case Upgrade():
            return deploying.upgrade(tx, instance, job.version, job.upgrade_id)
        case Recheck():
            return deploying.review(tx, instance)
        case Redeploy():
            return deploying.redeploy(tx, instance)
        case CheckNextStep():
            return deploying.check_next_step(tx, instance)
        case TakeProfile():
            return assignments.take(tx, instance, job)
