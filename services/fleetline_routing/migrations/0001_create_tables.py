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
        "products",
        sa.Column("product", KEY, nullable=False),
        sa.Column("lineup", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("product", name=op.f("pk_products")),
    )
