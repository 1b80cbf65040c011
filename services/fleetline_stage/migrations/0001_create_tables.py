"""Create tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.String().with_variant(sa.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "collected_versions",
        sa.Column("instance", KEY, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("instance", "number", name=op.f("pk_collected_versions")),
    )
    op.create_table(
        "comparisons",
        sa.Column("instance", KEY, nullable=False),
        sa.Column("era", KEY, nullable=False),
        sa.Column("finding", KEY, nullable=False),
        sa.Column("comparison", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("instance", name=op.f("pk_comparisons")),
    )
    with op.batch_alter_table("comparisons", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_comparisons_era_finding"), ["era", "finding"], unique=False)

    op.create_table(
        "failure_outputs",
        sa.Column("instance", KEY, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("instance", "number", name=op.f("pk_failure_outputs")),
    )
    op.create_table(
        "stages",
        sa.Column("instance", KEY, nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("instance", name=op.f("pk_stages")),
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
