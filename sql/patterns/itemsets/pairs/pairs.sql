{% import "patterns/macros.sql" as macros %}
-- Level 2: count each anchor's pairs with more frequent items, its partners, and keep the frequent pairs.
-- An itemset's parent is the itemset without its last item.
with counted as (
    select
        head_sums.anchor,
        partners.code as partner,
        {{ macros.unpacked(packing, "head_sums.sums", "partners.local_code") }} as count
    from {{ anchor_sums }} as head_sums
    inner join {{ items }} as anchors on head_sums.anchor = anchors.code
    inner join {{ items }} as partners on anchors.segment_id = partners.segment_id
    where partners.local_code < 63 and partners.local_code < anchors.local_code
    {% if tail_counts %}
    union all
    select
        anchor,
        partner,
        count
    from {{ tail_counts }}
    {% endif %}
)

select
    {{ dialect.xor("anchors.key", "partners.key") }} as key,
    anchors.key as parent,
    anchors.segment_id,
    counted.anchor,
    partners.id,
    partners.key as item_key,
    {{ dialect.list_of("anchors.id, partners.id") }} as ids,
    anchors.constraints_met | partners.constraints_met as constraints_met,
    counted.count,
    anchors.min_count,
    counted.partner,
    partners.local_code as partner_local_code
from counted
inner join {{ items }} as anchors on counted.anchor = anchors.code
inner join {{ items }} as partners on counted.partner = partners.code
where
    counted.count >= {{ min_count }}
    and counted.count >= anchors.min_count
    {% if ancestors %}
    and not exists (
        select 1 from {{ ancestors }} as above
        where above.item = anchors.item and above.ancestor = partners.item
    )
    and not exists (
        select 1 from {{ ancestors }} as below
        where below.item = partners.item and below.ancestor = anchors.item
    )
    {% endif %}
-- A row past the limit is enough to show that there are too many.
limit {{ limit }}
