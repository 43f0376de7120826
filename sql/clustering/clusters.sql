-- Each cluster's size and centre: the mean of a number or date, and the commonest value of a category.
-- That is NULL only where most of the cluster's rows have none.
{% from 'clustering/macros.sql' import finite %}
with means as (
    -- The numbers are summed as integers, so that no order of rows can change a mean.
    select
        source.cluster,
{% for axis in space.numbers %}
        sum(cast({{ finite(axis.feature) }} * {{ axis.factor }} as bigint))
        / nullif(count({{ finite(axis.feature) }}), 0) / {{ axis.factor }} as mean_{{ space.features.index(axis.feature) }},
{% endfor %}
        count(*) as size
    from {{ members }} as source
    group by source.cluster
)

select
    means.cluster,
    means.size,
{% for feature in space.features %}
{% if feature.kind == "category" %}
    (
        select source.{{ feature.name | name }}
        from {{ members }} as source
        where source.cluster = means.cluster
        group by source.{{ feature.name | name }}
        order by source.{{ feature.name | name }} is not null or 2 * count(*) > means.size desc, count(*) desc, source.{{ feature.name | name }} asc
        limit 1
    )
{%- elif feature.family == "date" %}
    date '1970-01-01' + cast(means.mean_{{ loop.index0 }} / 86400e6 as integer)
{%- elif feature.family == "timestamptz" %}
    timezone('UTC', make_timestamp(cast(means.mean_{{ loop.index0 }} as bigint)))
{%- elif feature.kind == "date" %}
    cast(make_timestamp(cast(means.mean_{{ loop.index0 }} as bigint)) as {{ feature.family | safe }})
{%- else %}
    means.mean_{{ loop.index0 }}
{%- endif %} as {{ names[feature.name] | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from means
order by means.cluster
