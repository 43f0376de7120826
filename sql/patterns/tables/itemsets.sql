{% import "patterns/macros.sql" as macros %}
-- The result table `itemsets`.
{% if kind != "all" %}
with edges as (
    select
        key,
        count,
        {{ dialect.unnest("ids") }} as id
    from {{ itemsets }}
    where size > 1
),

subsets as (
    select
        {{ macros.toggled("key", "id", salt) }} as key,
        count as superset_count
    from edges
),

absorbed as (
    select distinct subsets.key
    from subsets
    {% if kind == "closed" %}
    inner join {{ itemsets }} as itemsets on subsets.key = itemsets.key and subsets.superset_count = itemsets.count
    {% endif %}
)

{% endif %}
select
    {% if segmented %}
    itemsets.segment,
    {% endif %}
    itemsets.items,
    itemsets.size,
    itemsets.count,
    itemsets.count / itemsets.baskets as support
from {{ itemsets }} as itemsets
{% if kind != "all" %}
anti join absorbed on itemsets.key = absorbed.key
{% endif %}
{{ macros.where_wanted(min_size, max_size, required) }}
