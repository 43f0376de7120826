-- Measure how far a scorecard misses an amount. Values are added up in order, so that no order of rows can change a sum.
{% from 'learning/macros.sql' import weight_of %}
{% from 'learning/scorecards/macros.sql' import total %}
with compared as (
    select
        {{ weight_of(target.weights) }} as weight,
        abs(cast(source.{{ target.column | name }} as double) - {{ total(card, predicates) | indent(8) }}) as miss
    from {{ table }} as source
)

select
    sum(weight * miss order by weight * miss) as absolute,
    sum(weight * miss * miss order by weight * miss * miss) as squared
from compared
