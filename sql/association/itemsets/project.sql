-- Project the baskets one item further: on each itemset whose children have candidates. Equal masks merge.
with children as (
    select
        {% for word in words %}
        candidates.bit_{{ word }},
        classes.mask_{{ word }},
        {% endfor %}
        candidates.parent,
        classes.class
    from {{ candidates }} as candidates
    inner join {{ classes }} as classes on candidates.key = classes.class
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
