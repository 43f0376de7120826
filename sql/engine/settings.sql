-- The connection's settings, with the deprecated ones, which a release of DuckDB may drop.
select
    name,
    value
from duckdb_settings(include_all := true)
