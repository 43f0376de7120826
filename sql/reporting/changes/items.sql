-- The items whose sales changed most surely{% if kind %}, of those that are {{ kind|safe }}{% endif %}.
select
    cast(segment as string) as segment,
    label,
    baseline_support,
    support,
    count(*) over () as total
from {{ items }}
where
    is_significant
    {% if kind == "new" %}
    and baseline_count = 0
    {% elif kind == "vanished" %}
    and count = 0
    {% else %}
    and count > 0 and baseline_count > 0
    {% endif %}
order by p_value asc, abs(support - baseline_support) desc, segment asc, label asc
limit {{ limit }}
