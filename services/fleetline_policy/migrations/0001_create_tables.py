"""Create tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.String().with_variant(sa.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "bulk_updates",
        sa.Column("product", KEY, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("product", "number", name=op.f("pk_bulk_updates")),
    )
    op.create_table(
        "counts",
        sa.Column("product", KEY, nullable=False),
        sa.Column("version", KEY, nullable=False),
        sa.Column("status", KEY, nullable=False),
        sa.Column("target", KEY, nullable=False),
        sa.Column("instances", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("product", "version", "status", "target", name=op.f("pk_counts")),
    )
    op.create_table(
        "instances",
        sa.Column("name", KEY, nullable=False),
        sa.Column("product", KEY, nullable=False),
        sa.Column("version", KEY, nullable=False),
        sa.Column("status", KEY, nullable=False),
        sa.Column("forced_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_instances")),
    )
    with op.batch_alter_table("instances", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_instances_forced_at"), ["forced_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_instances_product_name"), ["product", "name"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_instances_product_status_name"), ["product", "status", "name"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_instances_product_version_name"), ["product", "version", "name"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_instances_status_name"), ["status", "name"], unique=False)

    op.create_table(
        "labels",
        sa.Column("instance", KEY, nullable=False),
        sa.Column("key", KEY, nullable=False),
        sa.Column("digest", KEY, nullable=False),
        sa.PrimaryKeyConstraint("instance", "key", name=op.f("pk_labels")),
    )
    with op.batch_alter_table("labels", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_labels_key_digest_instance"), ["key", "digest", "instance"], unique=False
        )

    op.create_table(
        "leaders",
        sa.Column("follower", KEY, nullable=False),
        sa.Column("leader", KEY, nullable=False),
        sa.PrimaryKeyConstraint("follower", "leader", name=op.f("pk_leaders")),
    )
    with op.batch_alter_table("leaders", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_leaders_leader_follower"), ["leader", "follower"], unique=False)

    op.create_table(
        "products",
        sa.Column("name", KEY, nullable=False),
        sa.Column("declared", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_products")),
    )
    op.create_table(
        "turns",
        sa.Column("instance", KEY, nullable=False),
        sa.Column("product", KEY, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("unforced", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("instance", name=op.f("pk_turns")),
    )
    with op.batch_alter_table("turns", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_turns_product_at_unforced_instance"),
            ["product", "at", "unforced", "instance"],
            unique=False,
        )
