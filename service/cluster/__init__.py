from .places import default_data_dir
from .sharing import private_cluster

__all__ = ["default_data_dir", "private_cluster"]
