{% from "patterns/differences/macros.sql" import corrected, surprise %}
{% set log_factorial = dialect.log_factorial %}
{% set parts = {"antecedent": "antecedent_count", "consequent": "consequent_count", "whole": "count"} %}
{% set prefixes = {"": "numbered.segment_id"|safe, "baseline_": baseline} %}
-- The result table `rule_changes`.
with numbered as (
    select
        rules.*,
        {% for part in parts %}
        {{ part|safe }}s.side * {{ segments.rows + 1 }} as {{ part|safe }}_base,
        {% endfor %}
        {{ dialect.length("rules.whole") }} as size
    from {{ rules }} as rules
    {% for part in parts %}
    inner join {{ sides }} as {{ part|safe }}s on rules.{{ part|safe }} = {{ part|safe }}s.items
    {% endfor %}
),

counted as (
    select
        numbered.*,
        {% for prefix in prefixes %}
        {% for part, count in parts.items() %}
        coalesce({{ prefix|safe }}{{ part|safe }}s.count, 0) as {{ prefix|safe }}{{ count|safe }},
        {% endfor %}
        {{ prefix|safe }}segments.baskets{% if prefix %} as {{ prefix|safe }}baskets{% endif %},
        {% endfor %}
        segments.segment
    from numbered
    {% for prefix, segment_id in prefixes.items() %}
    inner join {{ segments }} as {{ prefix|safe }}segments on {{ segment_id }} = {{ prefix|safe }}segments.segment_id
    {% for part in parts %}
    left join {{ counts }} as {{ prefix|safe }}{{ part|safe }}s on numbered.{{ part|safe }}_base + {{ segment_id }} = {{ prefix|safe }}{{ part|safe }}s.itemset
    {% endfor %}
    {% endfor %}
),

-- `scatter` is how much a count varies, given its sides' counts, beside a Poisson count. Confident rules vary less.
measured as (
    select
        *,
        {% for prefix in prefixes %}
        {% set both, left, right, all = (prefix ~ "count")|safe, (prefix ~ "antecedent_count")|safe, (prefix ~ "consequent_count")|safe, (prefix ~ "baskets")|safe %}
        {{ left }} * {{ right }} / {{ all }} as {{ prefix|safe }}expected,
        {{ both }} / nullif({{ left }}, 0) as {{ prefix|safe }}confidence,
        {{ both }} * {{ all }} / nullif({{ left }} * {{ right }}, 0) as {{ prefix|safe }}lift,
        1 - {{ both }} * ({{ left }} + {{ right }} - 2 * {{ both }}) / nullif({{ left }} * {{ right }}, 0) - {{ both }} / {{ all }} as {{ prefix|safe }}scatter,
        {% endfor %}
        count + baseline_count as both_counts
    from counted
),

-- If the lifts differed by just the least factor, this share of both counts would be the segment's.
judged as (
    select
        *,
        case
            when lift > {{ factor }} * baseline_lift then {{ factor }} * expected / ({{ factor }} * expected + baseline_expected)
            when baseline_lift > {{ factor }} * lift then expected / (expected + {{ factor }} * baseline_expected)
        end as share,
        -- The tests are all ways to part any so many items in two, and each size has half the risk of the one before.
        {{ log_tests }} + 2 * ln(2) * (size - 1) + ln(2) + {{ log_factorial(distinct_items ~ "") }}
        - {{ log_factorial("size") }} - {{ log_factorial(distinct_items ~ " - size") }} as log_tests
    from measured
),

tested as (
    select
        *,
        {% set nats %}({{ surprise("count", "share * both_counts") }} + {{ surprise("baseline_count", "(1 - share) * both_counts") }}) / greatest(scatter, baseline_scatter, 0.25e0){% endset %}
        case
            when share is not null then {{ corrected(nats, "log_tests"|safe) }}
            when lift is not null and baseline_lift is not null then 1
        end as p_value
    from judged
),

-- The items whose sales changed, for each side that holds one.
members as (
    select
        side,
        {{ dialect.unnest("items") }} as item
    from {{ sides }}
),

moved as (
    select distinct
        members.side * {{ segments.rows + 1 }} as whole_base,
        changes.segment
    from members
    inner join {{ item_changes }} as changes on members.item = changes.item
    where changes.is_significant
)

select
    tested.segment,
    tested.antecedent,
    tested.consequent,
    {% for prefix in prefixes %}
    tested.{{ prefix|safe }}count,
    tested.{{ prefix|safe }}confidence,
    tested.{{ prefix|safe }}lift,
    {% endfor %}
    tested.p_value,
    case
        when tested.p_value < {{ alpha }} then if(tested.lift > tested.baseline_lift, 'stronger', 'weaker')
        when moved.whole_base is not null then 'volume'
        else 'none'
    end as change
from tested
left join moved on tested.whole_base = moved.whole_base and tested.segment is not distinct from moved.segment
