-- The baskets that hold each itemset: those of its anchor whose mask covers its own.
select
    {% if per_basket %}
    baskets.basket,
    {% endif %}
    itemsets.itemset,
    baskets.weight
from {{ projected }} as baskets
inner join {{ masks }} as itemsets on baskets.parent = itemsets.anchor
where {{ words | each("baskets.mask_{} & itemsets.mask_{} = itemsets.mask_{}", " and ") }}
