{% from "patterns/differences/macros.sql" import corrected, shortfall %}
-- The result table `substitutes`. What is expected is summed in millionths, so that no order of rows can change it.
with expectations as (
    select
        suspects.anchor,
        suspects.partner,
        suspects.count,
        sum(cast(
            1e6 * ones.count * others.share
            * greatest(1 - coalesce((1 - ones.share) * (1 - others.share) / nullif(ones.freedom - (ones.share * (1 - ones.share) + others.share * (1 - others.share)) / 2, 0), 0), 0) as bigint
        )) / 1e6 as expected
    from {{ suspects }} as suspects
    inner join {{ shares }} as ones on suspects.anchor = ones.code
    inner join {{ shares }} as others on suspects.partner = others.code and ones.size_class = others.size_class
    where ones.size_class > 1
    group by suspects.anchor, suspects.partner, suspects.count
),

tested as (
    select
        *,
        {{ shortfall("count", margin ~ " * expected") }} as nats
    from expectations
)

select
    {% if segmented %}
    segments.segment,
    {% endif %}
    least(one.item, other.item) as item,
    greatest(one.item, other.item) as other,
    tested.count,
    tested.expected,
    tested.count / tested.expected as lift,
    {{ corrected("tested.nats", log_tests) }} as p_value,
    if(one.item < other.item, one.label, other.label) as item_label,
    if(one.item < other.item, other.label, one.label) as other_label
from tested
inner join {{ items }} as one on tested.anchor = one.code
inner join {{ items }} as other on tested.partner = other.code
inner join {{ segments }} as segments on one.segment_id = segments.segment_id
where {{ corrected("tested.nats", log_tests) }} < {{ alpha }}
