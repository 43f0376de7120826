{% import "patterns/macros.sql" as macros %}
-- The items that have enough lines for their segment's raised minimum count.
{{ macros.with_min_count(codes, segments) }}
where
    earlier.lines >= segments.min_count{% if sample_every > 1 %} * {{ sample_every }}{% endif +%}
    {% if item_limit %}
    and earlier.local_code < {{ item_limit }}
    {% endif %}
