-- Deal the shuffled rows out like cards, so that every part has its share of each class.
select
{% for column in columns %}
    shuffled.column_{{ loop.index0 }} as {{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ shuffled }} as shuffled
{% if folds %}
where (shuffled.place % {{ folds }} = {{ fold }}) = {{ held_out }}
{% else %}
where (cast(shuffled.place as hugeint) * {{ share.numerator }} % {{ share.denominator }} < {{ share.numerator }}) = {{ held_out }}
{% endif %}
