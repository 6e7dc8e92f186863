"""Work in shards: on this machine's threads or on a cluster, and with a journal to resume from."""

from loshu.jobs.local import (
    available_cores as available_cores,
    run_shards as run_shards,
    with_helpers as with_helpers,
)
from loshu.jobs.shard import Shard as Shard, shards_of as shards_of
from loshu.jobs.stages import (
    each_result as each_result,
    is_long as is_long,
    lasting_seed as lasting_seed,
    run_stage as run_stage,
    running as running,
)
