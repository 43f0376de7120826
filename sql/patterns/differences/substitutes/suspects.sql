{% import "patterns/macros.sql" as macros %}
{% from "patterns/differences/macros.sql" import corrected, shortfall %}
-- The pairs that would fall clearly short, if they were expected as often as they can be. Those that never meet are here too.
with ranked as (
    select
        *,
        max(reach) over (partition by segment_id) as top_reach
    from {{ items }}
),

telling as (
    select *
    from ranked
    where reach * top_reach >= {{ least }}
),

-- Of two items that are expected that often, one has at least the root of it as its reach.
far_reaching as (
    select *
    from telling
    where reach * reach >= {{ least }}
),

pairs as (
    select
        greatest(one.code, other.code) as anchor,
        least(one.code, other.code) as partner,
        least(one.local_code, other.local_code) as partner_local_code,
        {{ margin }} * one.reach * other.reach as most_expected
    from telling as other
    inner join far_reaching as one on other.segment_id = one.segment_id
    where
        one.reach * other.reach >= {{ least }}
        and (one.reach > other.reach or (one.reach = other.reach and one.code < other.code))
        {% if ancestors %}
        and exists (
            select 1
            from {{ ancestors }} as ones
            inner join {{ ancestors }} as others on ones.ancestor = others.ancestor
            where ones.item = one.item and others.item = other.item
        )
        {% endif %}
),

counted as (
    select
        pairs.*,
        case
            when pairs.partner_local_code < 63 then {{ macros.unpacked(packing, "sums.sums", "pairs.partner_local_code") }}
            else {{ ("coalesce(tails.count, 0)" if tail_counts else "0")|safe }}
        end as count
    from pairs
    inner join {{ sums }} as sums on pairs.anchor = sums.anchor
    {% if tail_counts %}
    left join {{ tail_counts }} as tails on pairs.anchor = tails.anchor and pairs.partner = tails.partner
    {% endif %}
),

tested as (
    select
        *,
        {{ shortfall("count", "most_expected") }} as nats
    from counted
)

select
    anchor,
    partner,
    count
from tested
where {{ corrected("nats", log_tests) }} < {{ alpha }}
