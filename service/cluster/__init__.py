"""The private PostgreSQL cluster that commands use when no DATABASE_URL is set."""

from lanterloo.service.cluster.errors import ClusterError
from lanterloo.service.cluster.places import default_data_dir
from lanterloo.service.cluster.sharing import private_cluster

__all__ = ["ClusterError", "default_data_dir", "private_cluster"]
