-- Open a database file.
{% if not writable %}
attach {{ file }} as {{ catalog | name }} (type duckdb, read_only)
{% elif is_new %}
-- Every DuckDB since 1.0 reads this format, and small row groups let all cores write.
attach {{ file }} as {{ catalog | name }} (type duckdb, storage_version 'v1.0.0', row_group_size 32768)
{% else %}
attach {{ file }} as {{ catalog | name }} (type duckdb)
{% endif %}
