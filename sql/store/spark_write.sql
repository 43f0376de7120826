-- Save a result table, as a folder with a file from each task.
insert overwrite directory {{ folder }} using parquet
{{ select }}
