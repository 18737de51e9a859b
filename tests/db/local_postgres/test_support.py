import pytest

from tests.db.local_postgres.probes import answers, ask
from tests.support.postgres import temporary_cluster

pytestmark = pytest.mark.slow


def test_a_temporary_cluster_gives_copies_and_backups_and_leaves_nothing():
    with temporary_cluster() as cluster:
        template = cluster.create_database()
        ask(cluster.url(template), "CREATE TABLE pool AS SELECT 15 AS chips")
        with cluster.database(template) as url:
            assert cluster.run("psql", url, "-Atc", "SELECT chips FROM pool") == "15\n"
        assert not answers(url)

        backup = cluster.folder("backup")
        cluster.run("pg_basebackup", "-d", cluster.url(), "-D", backup, "-c", "fast", "--no-sync")
        assert (backup / "PG_VERSION").exists()
    assert not cluster.data_dir.exists()
