-- The items that have exactly these names, or else these labels.
with {% include "association/names/texts.sql" %},

matches as (
    select
        text as name,
        item,
        is_label as distance
    from texts
    where text in ({{ names | commas }})
),

{% include "association/names/closest.sql" %}
