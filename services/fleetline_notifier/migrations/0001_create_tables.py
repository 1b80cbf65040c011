"""Create tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.String().with_variant(sa.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "deliveries",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("destination", sa.Integer(), nullable=False),
        sa.Column("notice", sa.Integer(), nullable=False),
        sa.Column("product", KEY, nullable=False),
        sa.Column("instance", KEY, nullable=True),
        sa.Column("state", KEY, nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("queued_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("delivered_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_deliveries")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("deliveries", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_deliveries_destination_state_notice"),
            ["destination", "state", "notice"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_deliveries_instance_number"), ["instance", "number"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_deliveries_product_number"), ["product", "number"], unique=False)
        batch_op.create_index(batch_op.f("ix_deliveries_state_number"), ["state", "number"], unique=False)

    op.create_table(
        "destinations",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("product", KEY, nullable=False),
        sa.Column("instance", KEY, nullable=False),
        sa.Column("name", KEY, nullable=False),
        sa.Column("masked_url", sa.Text(), nullable=False),
        sa.Column("sealed_url", sa.LargeBinary(), nullable=False),
        sa.Column("server", KEY, nullable=False),
        sa.Column("kinds", sa.Text(), nullable=True),
        sa.Column("selector", sa.Text(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("lease", KEY, nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("failing_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("delivered_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_destinations")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("destinations", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_destinations_due_at_server"), ["due_at", "server"], unique=False)
        batch_op.create_index(batch_op.f("ix_destinations_failing_since"), ["failing_since"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_destinations_product_instance_name"), ["product", "instance", "name"], unique=True
        )

    op.create_table(
        "instances",
        sa.Column("instance", KEY, nullable=False),
        sa.Column("uid", KEY, nullable=False),
        sa.Column("product", KEY, nullable=False),
        sa.Column("labels", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("instance", name=op.f("pk_instances")),
    )
    op.create_table(
        "notices",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("product", KEY, nullable=False),
        sa.Column("instance", KEY, nullable=False),
        sa.Column("upgrade_id", KEY, nullable=True),
        sa.Column("kind", KEY, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("act_by", sa.DateTime(timezone=True), nullable=True),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_notices")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("notices", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_notices_instance_number"), ["instance", "number"], unique=False)
        batch_op.create_index(batch_op.f("ix_notices_kind_number"), ["kind", "number"], unique=False)
        batch_op.create_index(batch_op.f("ix_notices_product_number"), ["product", "number"], unique=False)

    op.create_table(
        "pause",
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("since", name=op.f("pk_pause")),
    )
    op.create_table(
        "products",
        sa.Column("product", KEY, nullable=False),
        sa.PrimaryKeyConstraint("product", name=op.f("pk_products")),
    )
