-- When each segment's latest baskets start, and how many they are. Baskets of one time stay together.
with times as (
    select
        segment_id,
        time,
        count(*) as baskets
    from {{ baskets }}
    where time is not null
    group by segment_id, time
),

running as (
    select
        *,
        sum(baskets) over (partition by segment_id order by time desc) - baskets as later_baskets,
        sum(baskets) over (partition by segment_id) as all_baskets
    from times
)

select
    segment_id,
    min(time) as time,
    cast(sum(baskets) as bigint) as baskets
from running
where later_baskets < greatest({{ share }} * all_baskets, {{ fewest }})
group by segment_id
