{% set sides = {"rules": by_rules, "sellers": by_sellers} %}
-- For each task: its trials, which of the rules and the best sellers hit them, and what each offered.
with outcomes as (
    select distinct
        trials.trial,
        trials.task,
        {% for side, judged in sides.items() %}
        trials.trial in (
            select judged.trial from {{ judged }} as judged
            where judged.is_right
        ) as {{ side|safe }}_hit{{ ("" if loop.last else ",")|safe }}
        {% endfor %}
    from {{ trials }} as trials
),

{% for side, judged in sides.items() %}
{{ side|safe }}_offers as (
    select
        trial % 2 as task,
        count_if(is_right) as right_offers,
        count(*) as offers,
        count(distinct item) as items
    from {{ judged }}
    group by trial % 2
),

{% endfor %}
hits as (
    select
        task,
        count(*) as trials,
        count_if(rules_hit and sellers_hit) as both_hit,
        count_if(rules_hit and not sellers_hit) as wins,
        count_if(sellers_hit and not rules_hit) as losses
    from outcomes
    group by task
)

select
    hits.*,
    {% for side in sides %}
    coalesce({{ side|safe }}_offers.right_offers, 0) as {{ side|safe }}_right,
    coalesce({{ side|safe }}_offers.offers, 0) as {{ side|safe }}_made,
    coalesce({{ side|safe }}_offers.items, 0) as {{ side|safe }}_items{{ ("" if loop.last else ",")|safe }}
    {% endfor %}
from hits
{% for side in sides %}
left join {{ side|safe }}_offers on hits.task = {{ side|safe }}_offers.task
{% endfor %}
order by hits.task
