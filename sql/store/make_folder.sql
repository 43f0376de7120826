-- Make the folder for the results: a partitioned copy of no rows creates it, and writes no file.
copy (
    select
        1 as part,
        1 as filler
    where false
) to {{ folder }} (format parquet, partition_by (part), overwrite_or_ignore)
