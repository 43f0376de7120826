-- Every frequent itemset, with its items by name.
with found as (
    {% for level in levels %}
    select
        key,
        segment_id,
        ids,
        constraints_met,
        count,
        {{ loop.index }} as size
    from {{ level }}
    {% if not loop.last %}
    union all
    {% endif %}
    {% endfor %}
),

names as (
    {% set item %}{% if enum %}cast(item as enum({{ enum | commas }})){% else %}item{% endif %}{% endset %}
    select {{ dialect.collect_in_order(item, "id") }} as by_id
    from {{ levels[0] }}
),

named as (
    select
        found.*,
        {{ dialect.elements("names.by_id", dialect.sorted("found.ids")) }} as items
    from found
    cross join names
)

select
    {% if segmented %}
    segments.segment,
    {% endif %}
    named.*,
    segments.baskets
from named
inner join {{ segments }} as segments on named.segment_id = segments.segment_id
where named.count >= segments.min_count
