"""Create tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.String().with_variant(sa.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "app_versions",
        sa.Column("uid", KEY, nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("version", KEY, nullable=False),
        sa.Column("current", sa.Integer(), nullable=False),
        sa.Column("highest", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("uid", "sequence", name=op.f("pk_app_versions")),
    )
    with op.batch_alter_table("app_versions", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_app_versions_uid_version_sequence"), ["uid", "version", "sequence"], unique=False
        )

    op.create_table(
        "blobs",
        sa.Column("digest", KEY, nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_blobs")),
    )
    op.create_table(
        "bundles",
        sa.Column("digest", KEY, nullable=False),
        sa.Column("uid", KEY, nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_bundles")),
    )
    with op.batch_alter_table("bundles", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_bundles_uid"), ["uid"], unique=False)

    op.create_table(
        "instances",
        sa.Column("uid", KEY, nullable=False),
        sa.Column("name", KEY, nullable=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("uid", name=op.f("pk_instances")),
        sa.UniqueConstraint("name", name=op.f("uq_instances_name")),
    )
    op.create_table(
        "releases",
        sa.Column("product", KEY, nullable=False),
        sa.Column("version", KEY, nullable=False),
        sa.Column("digest", KEY, nullable=False),
        sa.Column("files", sa.Text(), nullable=False),
        sa.Column("published_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("product", "version", name=op.f("pk_releases")),
    )
    op.create_table(
        "revisions",
        sa.Column("uid", KEY, nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("config_sequence", sa.Integer(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
        sa.Column("edited", sa.Text(), nullable=False),
        sa.Column("changed", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
        sa.Column("message", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("uid", "sequence", "config_sequence", name=op.f("pk_revisions")),
    )
    op.create_table(
        "waiters",
        sa.Column("product", KEY, nullable=False),
        sa.Column("version", KEY, nullable=False),
        sa.Column("uid", KEY, nullable=False),
        sa.PrimaryKeyConstraint("product", "version", "uid", name=op.f("pk_waiters")),
    )
    with op.batch_alter_table("waiters", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_waiters_uid"), ["uid"], unique=False)
