-- When each basket starts.{% if not is_timed %} With no time, its key stands for that.{% endif +%}
select
    {% if segmented %}
    segment,
    {% endif %}
    basket,
    {{ ("min(time)" if is_timed else "basket")|safe }} as start
from {{ lines }}
where basket is not null
group by {% if segmented %}segment, {% endif %}basket
