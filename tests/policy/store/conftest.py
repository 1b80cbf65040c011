from contextlib import closing

import pytest

from fleetline.runtime.settings import Settings
from fleetline.runtime.store.database import Database
from fleetline_policy.store import tables
from tests.policy.store.churn import Churned


@pytest.fixture
def store(tmp_path, database_url):
    settings = Settings(data_dir=tmp_path, database_url=database_url)
    with closing(Database("policy", settings)) as database, database.migrating() as db:
        tables.metadata.create_all(db)
        yield Churned(db)
