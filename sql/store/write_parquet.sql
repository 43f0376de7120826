-- Save a result table, marked as written by this run.
copy (
{{ select }}
) to {{ file }} (
    format parquet,
    -- Small groups hold less memory, and a large dictionary takes longer to build than it saves.
    row_group_size 32768,
    dictionary_size_limit 1000,
    write_bloom_filter false,
    kv_metadata { sqlrules: {{ stamp }} }
)
