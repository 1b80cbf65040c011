"""Create tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.String().with_variant(sa.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "demands",
        sa.Column("product", KEY, nullable=False),
        sa.Column("version", KEY, nullable=False),
        sa.Column("running", sa.Integer(), nullable=False),
        sa.Column("arriving", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("product", "version", name=op.f("pk_demands")),
    )
    op.create_table(
        "instances",
        sa.Column("instance", KEY, nullable=False),
        sa.Column("uid", KEY, nullable=False),
        sa.Column("product", KEY, nullable=False),
        sa.Column("version", KEY, nullable=True),
        sa.Column("desired_version", KEY, nullable=False),
        sa.PrimaryKeyConstraint("instance", name=op.f("pk_instances")),
    )
    op.create_table(
        "plans",
        sa.Column("product", KEY, nullable=False),
        sa.Column("plan", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("product", name=op.f("pk_plans")),
    )
    op.create_table(
        "products",
        sa.Column("product", KEY, nullable=False),
        sa.Column("lineup", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("product", name=op.f("pk_products")),
    )
    op.create_table(
        "work",
        sa.Column("key", KEY, nullable=False),
        sa.Column("target", KEY, nullable=False),
        sa.Column("site", KEY, nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("claimable_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("token", sa.BigInteger(), nullable=True),
        sa.Column("executor", sa.Text(), nullable=True),
        sa.Column("stopping", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_work")),
    )
    with op.batch_alter_table("work", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_work_target_claimable_at"), ["target", "claimable_at"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_work_token"), ["token"], unique=False)

    op.create_table(
        "work_tokens",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("last", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_work_tokens")),
    )
