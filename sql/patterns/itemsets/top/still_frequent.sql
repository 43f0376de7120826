{% import "patterns/macros.sql" as macros %}
-- The itemsets that reach their segment's raised minimum count.
{{ macros.with_min_count(level, segments) }}
where earlier.count >= segments.min_count
