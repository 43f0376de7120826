{% from "data/macros.sql" import folded %}
-- Add the items for the names that none has exactly. The first way of matching that finds any is taken.
with {% include "patterns/names/texts.sql" %},

matches as (
    select
        given.name,
        texts.item,
        texts.is_label + case
            when texts.text = given.text then 0
            when {{ folded("texts.text") }} = {{ folded("given.text") }} then 2
            -- A double alone would take two long codes for the same number.
            when
                try_cast(texts.text as double) = try_cast(given.text as double)
                and try_cast(texts.text as decimal(38, 0)) is not distinct from try_cast(given.text as decimal(38, 0))
                then 4
            {% if has_columns %}
            when {{ folded("texts.text") }} like {{ folded("given.pattern") }} || '=%' escape '!' and given.text not like '%*%' then 6
            {% endif %}
            -- A pattern takes the items that it finds by their labels too.
            when {{ folded("texts.text") }} like {{ folded("given.pattern") }} escape '!' then 8 - texts.is_label
        end as distance
    from texts
    cross join (values {{ names | map("commas") | each("({})") }}) as given (name, text, pattern)
    union all
    select
        name,
        item,
        0 as distance
    from {{ exact }}
),

{% include "patterns/names/closest.sql" %}
