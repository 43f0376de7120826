-- The names of the segments{% if but %} that no stored one stands for{% endif %}.
select cast(segments.segment as string) as name
from {{ segments }} as segments
{% if but %}
anti join {{ but }} as mined on segments.segment is not distinct from mined.present_value
{% endif %}
order by segments.segment
