{# What DuckDB spells in its own way. Every dialect defines the same macros. #}
