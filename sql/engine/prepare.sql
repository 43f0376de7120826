-- Make a database for the work tables.
{% if file %}
-- One thread scans one row group, so small groups let small tables use every core. Only a database
-- with a file can have them, but its tables stay in memory, or spill, and never reach that file.
attach {{ file }} as work (type duckdb, row_group_size 6144, recovery_mode no_wal_writes);
set enable_optimistic_write = false;
set checkpoint_threshold = '1TB';
pragma disable_checkpoint_on_shutdown;
set checkpoint_on_detach = 'enabled';
{% else %}
attach ':memory:' as work;
{% endif %}
use work;
set enable_external_file_cache = false;
-- Narrowing and widening keys around each GROUP BY costs these queries more than it saves.
set disabled_optimizers = 'compressed_materialization'
