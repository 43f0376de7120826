-- Save a result table, marked as written by this run.
copy (
{{ select }}
) to {{ file }} (format parquet, kv_metadata { sqlrules: {{ stamp }} })
