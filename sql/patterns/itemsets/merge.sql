{# The end of both projections: merge equal rows of `projected`, and drop those too sparse to count. #}
select
    {% for column in carried %}
    {{ column }},
    {% endfor %}
    {% for word in words %}
    mask_{{ word }},
    {% endfor %}
    class,
    cast(sum(weight) as bigint) as weight
from projected
where {{ words | each("cast(bit_count(mask_{}) as int)", " + ") }} >= {{ fewest_bits }}
group by all
having sum(weight) > 0
{% if is_large %}
-- With each class's rows together, the next joins and counts run twice as fast.
{{ dialect.kept_together("class") }}
{% endif %}
