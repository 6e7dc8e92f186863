"""Work in shards, and the executor that runs them on this machine."""

from loshu.jobs.local import available_cores, run_shards
from loshu.jobs.shard import Shard, shards_of

__all__ = ["Shard", "available_cores", "run_shards", "shards_of"]
