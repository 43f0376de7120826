-- Open a database file. A new one gets the storage format that every DuckDB since 1.0 reads.
{% if writable %}
attach {{ file }} as {{ catalog | name }} (type duckdb{% if is_new %}, storage_version 'v1.0.0'{% endif %})
{% else %}
attach {{ file }} as {{ catalog | name }} (type duckdb, read_only)
{% endif %}
