{% import "patterns/macros.sql" as macros %}
-- Each item with each head item: the baskets that hold both, and their weight.
with head_items as (
    select
        segment_id,
        code,
        local_code
    from {{ items }}
    where local_code < 63
)

select
    counts.anchor,
    partners.code as partner,
    {{ macros.unpacked(weight_packing, "weights.sums", "partners.local_code") }} as weight,
    {{ macros.unpacked(count_packing, "counts.sums", "partners.local_code") }} as count
from {{ counts }} as counts
inner join {{ weights }} as weights on counts.anchor = weights.anchor
inner join {{ items }} as anchors on counts.anchor = anchors.code
inner join head_items as partners on anchors.segment_id = partners.segment_id
where counts.anchor <> partners.code
