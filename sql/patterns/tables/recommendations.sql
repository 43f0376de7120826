{% import "patterns/matching/recommend/macros.sql" as macros %}
-- The result table `recommendations`.
select
    {% if segmented %}
    segments.segment,
    {% endif %}
    {% for key in keys %}
    ranked.basket{% if keys|length > 1 %}.{{ key | name }}{% endif %} as {{ keys[key] | name }},
    {% endfor %}
    cast(ranked.rank as int) as rank,
    offers.item,
    offers.confidence,
    offers.lift,
    {{ macros.shown_antecedent() }} as antecedent
from {{ ranked }} as ranked
inner join {{ offers }} as offers on ranked.place = offers.place
{% if segmented %}
inner join {{ segments }} as segments on ranked.segment_id = segments.segment_id
{% endif %}
