from fleetline.contracts.work import HELM_TARGET, Claimed
from fleetline_deployer.executor.worker_pool import WorkerPool


class SlottedTarget:
    slots = 1
    is_free = False
    readings = 0

    def has_free_slot(self):
        return self.is_free

    def clusters(self):
        self.readings += 1
        return ["kubernetes/eu"]


class IdleOwner:
    def __init__(self):
        self.asked = []

    async def ask(self, request, to):
        self.asked.append(request.only_sites)
        return Claimed(items=[])


async def test_a_pool_without_room_reads_no_kubeconfig_and_asks_for_nothing():
    target, owner = SlottedTarget(), IdleOwner()
    pool = WorkerPool(owner, "executor", "stage", HELM_TARGET, target, dry_run=None)
    await pool.claim()
    assert (target.readings, owner.asked) == (0, [])

    target.is_free = True
    await pool.claim()
    assert (target.readings, owner.asked) == (1, [["kubernetes/eu"]])
