{% import "association/macros.sql" as macros %}
{% set sides = ["antecedent", "consequent"] %}
-- The rules with an id, their text, and more measures.
with cells as (
    select
        rules.*,
        {% if segments is defined %}
        segments.baskets as all_count
        {% else %}
        cast({{ baskets }} as bigint) as all_count
        {% endif %}
    from {{ rules }} as rules
    {% if segments is defined %}
    inner join {{ segments }} as segments on rules.segment is not distinct from segments.segment
    {% endif %}
),

{% if is_labelled %}
sides as (
    select rules.antecedent as side from {{ rules }} as rules
    union distinct
    select rules.consequent as side from {{ rules }} as rules
),

side_items as (
    select
        side,
        {{ dialect.unnest("side") }} as item
    from sides
),

labels as (
    select distinct
        items.item,
        items.label
    from {{ items }} as items
),

side_labels as (
    select
        side_items.side,
        {{ dialect.collect_in_order("labels.label", "labels.item") }} as labels
    from side_items
    inner join labels on side_items.item = labels.item
    group by side_items.side
),

{% endif %}
worded as (
    select
        cells.*,
        {% for side in sides %}
        {{ dialect.joined(side ~ "s.labels" if is_labelled else dialect.texts("cells." ~ side), "' + '") }} as {{ side|safe }}_text,
        {% endfor %}
        cells.count * cells.all_count - cells.antecedent_count * cells.consequent_count as excess,
        cells.all_count - cells.antecedent_count - cells.consequent_count + cells.count as neither_count,
        cast(cells.antecedent_count * (cells.all_count - cells.antecedent_count) as double)
        * (cells.consequent_count * (cells.all_count - cells.consequent_count)) as spread
    from cells
    {% for side in sides if is_labelled %}
    inner join side_labels as {{ side|safe }}s on cells.{{ side|safe }} = {{ side|safe }}s.side
    {% endfor %}
)

select
    * {{ dialect.all_but("all_count, antecedent_text, consequent_text, excess, neither_count, spread") }},
    md5(to_json({{ dialect.texts("antecedent") }}) || to_json({{ dialect.texts("consequent") }})) as rule_id,
    antecedent_text || ' → ' || consequent_text as rule,
    count / (antecedent_count + consequent_count - count) as jaccard,
    count / sqrt(antecedent_count * consequent_count) as cosine,
    (count / antecedent_count + count / consequent_count) / 2 as kulczynski,
    excess / nullif(antecedent_count * (all_count - consequent_count), 0) as certainty,
    excess / nullif(greatest(count * (all_count - antecedent_count), antecedent_count * (consequent_count - count)), 0) as zhang,
    {{ macros.unbounded("count * neither_count", "(antecedent_count - count) * (consequent_count - count)") }} as odds_ratio,
    excess / nullif(sqrt(spread), 0) as phi,
    cast(excess as double) * excess * all_count / nullif(spread, 0) as chi_squared
from worded
