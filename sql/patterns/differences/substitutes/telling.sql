-- The codes of the items that are expected often enough with some other{% if among_tails %} tail item{% endif %}.
with ranked as (
    select
        code,
        reach * max(reach) over (partition by segment_id) as most_expected
    from {{ items }}
    {% if among_tails %}
    where local_code >= 63
    {% endif %}
)

select codes.*
from {{ codes }} as codes
inner join ranked on codes.code = ranked.code
where ranked.most_expected >= {{ least }}
