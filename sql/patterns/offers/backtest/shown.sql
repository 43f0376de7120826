-- What each trial shows, as basket lines{% if ancestors %}, with the items' parents{% endif %}.
select
    {% if segmented %}
    segment,
    {% endif %}
    trial as basket,
    item
from {{ trials }}
where is_shown
{% if ancestors %}
union all
select
    {% if segmented %}
    trials.segment,
    {% endif %}
    trials.trial as basket,
    ancestors.ancestor as item
from {{ trials }} as trials
inner join {{ ancestors }} as ancestors on trials.item = ancestors.item
where trials.is_shown
{% endif %}
