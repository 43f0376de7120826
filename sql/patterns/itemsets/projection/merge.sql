{# The end of both projections: merge equal rows of `projected`, and drop those with too few items to count. #}
select
    {% if per_basket %}
    basket,
    {% endif %}
    {% for word in words %}
    mask_{{ word }},
    {% endfor %}
    parent,
    cast(sum(weight) as bigint) as weight
from projected
{% if fewest_items %}
where {{ words | each("cast(bit_count(mask_{}) as int)", " + ") }} >= {{ fewest_items }}
{% endif %}
group by all
{% if tail_slots is defined and tail_slots %}
having sum(weight) > 0
{% endif %}
{% if is_sorted %}
-- With each parent's rows together, the next joins and counts run twice as fast.
{{ dialect.kept_together("parent") }}
{% endif %}
