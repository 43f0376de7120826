-- Find the neighbouring values of each column between which to cut it.
{% from 'learning/macros.sql' import in_order, list_of, row_hash, weight_of %}
{% set whole = 2 ** 40 %}
{# An amount has no classes, so all its rows are in one. #}
{% set class %}{% if has_classes %}source.{{ target.column | name }}{% else %}0{% endif %}{% endset %}
with classes as (
    select
        {{ class }} as class,
        count(*) as class_rows,
        sum({{ weight_of(target.weights) }}) as class_weight,
        count(*) over () as class_count,
        row_number() over () as label
    from {{ table }} as source
    group by all
),

-- Every class gets the same share of the sample and of the weight, so that a rare one is cut finely too.
strata as (
    select
        class,
        label,
{% if sample_rows %}
        greatest(1, class_rows * class_count // {{ sample_rows }}) as one_in,
{% else %}
        1 as one_in,
{% endif %}
        floor({{ whole }} / (class_weight * class_count)) as weight
    from classes
),

listed as (
    select
        strata.label,
        cast(strata.weight * strata.one_in * {{ weight_of(target.weights) }} as bigint) as weight,
        {{ list_of(features, in_order) }} as amounts
    from {{ table }} as source
    inner join strata on {{ class }} = strata.class
{% if sample_rows %}
    where {{ row_hash(hashed) }} % cast(strata.one_in as ubigint) = 0
{% endif %}
),

stacked as (
    select
        label,
        weight,
        unnest(range({{ features | length }})) as place,
        unnest(amounts) as amount
    from listed
),

-- No value weighs more than one bin. Otherwise a very common one, such as 0, would use up the bins.
amounts as (
    select
        place,
        amount,
        least(cast(sum(weight) as bigint), {{ whole // bins }}) as weight,
{% if has_classes %}
        case when min(label) = max(label) then min(label) end as only_label
{% else %}
        null as only_label
{% endif %}
    from stacked
    where amount is not null
    group by place, amount
),

totals as (
    select
        place,
        count(*) as distinct_count,
        cast(sum(weight) as bigint) / {{ bins }} as bin_weight
    from amounts
    group by place
),

neighbours as (
    select
        place,
        amount as high,
        lag(amount) over ascending as low,
        only_label = lag(only_label) over ascending as within_one_class,
        cast(sum(weight) over ascending as bigint) - weight as weight_below
    from amounts
    window ascending as (partition by place order by amount rows unbounded preceding)
),

-- A cut inside a run of one class never beats a cut at its end.
boundaries as (
    select
        neighbours.place,
        neighbours.low,
        neighbours.high,
        totals.distinct_count,
        neighbours.weight_below / totals.bin_weight as bins_below
    from neighbours
    inner join totals on neighbours.place = totals.place
    where neighbours.low is not null and (neighbours.within_one_class is not true or totals.distinct_count <= {{ few }})
)

select
    place,
    low,
    high,
    distinct_count
from boundaries
{% if not exact %}
window ascending as (partition by place order by high)
-- Where there are too many, keep the first in each bin, the one before a long run, and the outermost two.
qualify
    count(*) over (partition by place) <= {{ bins }}
    or coalesce(floor(bins_below) > floor(lag(bins_below) over ascending), true)
    or coalesce(lead(bins_below) over ascending >= bins_below + 1, true)
{% endif %}
order by place, high
{% if exact %}
limit {{ most }}
{% endif %}
