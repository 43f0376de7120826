{% set is_wide = words | length > 1 %}
-- Project the baskets one item further: on each itemset whose children have candidates. Equal masks merge.
with parents as (
{% filter indent(4, first=true) %}{% include "patterns/itemsets/projection/parents.sql" %}{% endfilter %}

),

children as (
    select
        {% for word in words %}
        parents.mask_{{ word }},
        {% endfor %}
        {% if is_wide %}
        earlier.word,
        {% endif %}
        earlier.bit,
        earlier.parent as grandparent,
        parents.parent
    from {{ earlier_candidates }} as earlier
    inner join parents on earlier.key = parents.parent
),

{% if is_wide %}
{% include "patterns/itemsets/projection/basket_words.sql" %},

{% endif %}
projected as (
    select
        {% for word in words %}
        baskets.mask_{{ word }} & children.mask_{{ word }} as mask_{{ word }},
        {% endfor %}
        children.parent,
        baskets.weight
    {% if is_wide %}
    from basket_words as baskets
    inner join children on baskets.parent = children.grandparent and baskets.word = children.word
    where baskets.bits <> 0 and baskets.bits & children.bit <> 0
    {% else %}
    from {{ projected }} as baskets
    inner join children on baskets.parent = children.grandparent
    where baskets.mask_0 & children.bit <> 0
    {% endif %}
)

{% include "patterns/itemsets/projection/merge.sql" %}
