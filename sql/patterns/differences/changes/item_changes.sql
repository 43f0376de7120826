{% from "patterns/differences/macros.sql" import corrected, surprise %}
-- The result table `item_changes`. The test is the likelihood ratio of two shares.
with in_baseline as (
    select
        segments.segment_id,
        items.item,
        items.label,
        items.count
    from {{ items }} as items
    cross join {{ segments }} as segments
    where items.segment_id = {{ baseline }} and segments.segment_id <> {{ baseline }}
),

elsewhere as (
    select *
    from {{ items }}
    where segment_id <> {{ baseline }}
),

paired as (
    select
        coalesce(elsewhere.segment_id, in_baseline.segment_id) as segment_id,
        coalesce(elsewhere.item, in_baseline.item) as item,
        coalesce(elsewhere.label, in_baseline.label) as label,
        coalesce(elsewhere.count, 0) as count,
        coalesce(in_baseline.count, 0) as baseline_count
    from elsewhere
    full join in_baseline on elsewhere.segment_id = in_baseline.segment_id and elsewhere.item = in_baseline.item
),

pooled as (
    select
        paired.*,
        segments.segment,
        segments.baskets,
        first_side.baskets as baseline_baskets,
        (paired.count + paired.baseline_count) / (segments.baskets + first_side.baskets) as share,
        ln(2 * count(*) over (partition by paired.segment_id)) + {{ log_tests }} as log_tests
    from paired
    inner join {{ segments }} as segments on paired.segment_id = segments.segment_id
    inner join {{ segments }} as first_side on first_side.segment_id = {{ baseline }}
),

tested as (
    select
        *,
        {% set nats %}{{ surprise("count", "share * baskets") }}
        + {{ surprise("baskets - count", "(1 - share) * baskets") }}
        + {{ surprise("baseline_count", "share * baseline_baskets") }}
        + {{ surprise("baseline_baskets - baseline_count", "(1 - share) * baseline_baskets") }}{% endset %}
        {{ nats }} as nats
    from pooled
)

select
    segment,
    item,
    label,
    count,
    count / baskets as support,
    baseline_count,
    baseline_count / baseline_baskets as baseline_support,
    {{ corrected("nats", "log_tests"|safe) }} as p_value,
    {{ corrected("nats", "log_tests"|safe) }} < {{ alpha }} as is_significant
from tested
