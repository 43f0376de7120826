-- The most frequent itemsets, those of two or more items first.
select
    *,
    {{ dialect.texts("items") }} as names
from {{ itemsets }}
{% if wanted %}
where {{ dialect.overlap(dialect.texts("items"), dialect.list_of(wanted | commas)) }}
{% endif %}
order by size = 1 asc, count desc, items asc
limit {{ limit }}
