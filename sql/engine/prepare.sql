-- One thread scans one row group, so small groups let small tables use every core.
attach ':memory:' as work (row_group_size 16384);
use work;
set preserve_insertion_order = false;
-- Narrowing and widening keys around each GROUP BY costs these queries more than it saves.
set disabled_optimizers = 'compressed_materialization'
