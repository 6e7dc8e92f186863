"""Work in shards: on this machine's threads or on a cluster, and with a journal to resume from."""

from loshu.jobs.local import (
    Shard as Shard,
    available_cores as available_cores,
    run_shards as run_shards,
    shards_of as shards_of,
)
from loshu.jobs.stages import (
    each_result as each_result,
    has_cluster_or_journal as has_cluster_or_journal,
    lasting_default as lasting_default,
    lasting_seed as lasting_seed,
    run_stage as run_stage,
    running as running,
)
