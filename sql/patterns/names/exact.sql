-- The items that have exactly these names, or else these labels.
with {% include "patterns/names/texts.sql" %},

matches as (
    select
        text as name,
        item,
        is_label as distance
    from texts
    where text in ({{ names | commas }})
),

{% include "patterns/names/closest.sql" %}
