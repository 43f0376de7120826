-- Project the baskets one item further: on each itemset whose children have candidates. Equal masks merge.
with classes as (
{% filter indent(4, first=true) %}{% include "association/itemsets/classes.sql" %}{% endfilter %}

),

children as (
    select
        {% for word in words %}
        earlier.bit_{{ word }},
        classes.mask_{{ word }},
        {% endfor %}
        earlier.parent,
        classes.class
    from {{ earlier_candidates }} as earlier
    inner join classes on earlier.key = classes.class
),

projected as (
    select
        {% for word in words %}
        baskets.mask_{{ word }} & children.mask_{{ word }} as mask_{{ word }},
        {% endfor %}
        children.class,
        baskets.weight
    from {{ projected }} as baskets
    inner join children on baskets.class = children.parent
    where {{ words | each("(baskets.mask_{} & children.bit_{})", " | ") }} <> 0
)

{% include "association/itemsets/merge.sql" %}
