-- Project the baskets one item further: on each itemset whose children have candidates. Equal masks merge.
with classes as (
{% filter indent(4, first=true) %}{% include "patterns/itemsets/classes.sql" %}{% endfilter %}

),

children as (
    select
        {% for word in words %}
        classes.mask_{{ word }},
        {% endfor %}
        earlier.word,
        earlier.bit,
        earlier.parent,
        classes.class
    from {{ earlier_candidates }} as earlier
    inner join classes on earlier.key = classes.class
),

{% include "patterns/itemsets/basket_words.sql" %},

projected as (
    select
        {% for word in words %}
        baskets.mask_{{ word }} & children.mask_{{ word }} as mask_{{ word }},
        {% endfor %}
        children.class,
        baskets.weight
    from basket_words as baskets
    inner join children on baskets.class = children.parent and baskets.word = children.word
    where baskets.bits <> 0 and baskets.bits & children.bit <> 0
)

{% include "patterns/itemsets/merge.sql" %}
