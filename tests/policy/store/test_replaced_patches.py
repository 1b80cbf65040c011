"""A product that was stored before withdrawals existed learns its earlier patches from the log."""

import json

from sqlalchemy import text

from fleetline.contracts.policy import WithdrawVersion
from tests.policy.shop import support
from tests.policy.store.migrating import run_migration


async def test_a_line_that_was_stored_earlier_falls_back(shop):
    await support(shop, "1.2.6 1.4.1 3.0.2")

    def migrate_again(tx):
        state = json.loads(tx.db.scalar(text("SELECT state FROM products")))
        del state["replaced"]
        tx.db.execute(text("UPDATE products SET state = :state"), {"state": json.dumps(state)})
        tx.db.execute(text("DROP TABLE release_notes"))
        run_migration(tx.db, "keep_notes_and_replaced_patches")

    await shop.running["policy"].store.write(migrate_again)
    outcome = await shop.do(WithdrawVersion(product="shop", version="1.2.6", reason="bad"))
    assert outcome.falls_back_to == "1.2.5"
