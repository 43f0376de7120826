-- Every frequent itemset, with its items by name.
with found as (
    {% for level in levels %}
    select key, segment_id, ids, roles, count, {{ loop.index }} as size from {{ level }}
    {% if not loop.last %}
    union all
    {% endif %}
    {% endfor %}
),

names as (
    {% set item %}{% if enum %}cast(item as enum({{ enum | commas }})){% else %}item{% endif %}{% endset %}
    select {{ dialect.collect_in_order(item, "id") }} as by_id
    from {{ levels[0] }}
)

select
    {% if segmented %}
    segments.segment,
    {% endif %}
    found.*,
    segments.baskets,
    {{ dialect.elements("names.by_id", dialect.sorted("found.ids")) }} as items
from found
inner join {{ segments }} as segments on found.segment_id = segments.segment_id
cross join names
where found.count >= segments.min_count
