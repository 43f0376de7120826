-- Keep rows that came from Python, for a replay of the log.
copy (
    select *
    from {{ table }}
) to {{ file }} (format parquet)
