{% import "patterns/macros.sql" as macros %}
-- The items of the itemsets that were dropped because too many of them tied, those in most of them first.
with found as (
{{ macros.union_of(levels, "segment_id, ids, count") }}
),

tied as (
    select {{ dialect.unnest("found.ids") }} as id
    from found
    inner join {{ segments }} as segments on found.segment_id = segments.segment_id
    where segments.dropped_ties and found.count = segments.min_count - 1
)

select items.item
from tied
inner join {{ items }} as items on tied.id = items.id
group by items.item
order by count(*) desc, items.item asc
limit 1000
