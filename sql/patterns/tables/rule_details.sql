{% import "patterns/macros.sql" as macros %}
{% set sides = ["antecedent", "consequent"] %}
{# The view is stored, and read under anyone's settings. No collation makes two digests equal. #}
{% macro digest(text) %}md5(cast({{ text|safe }} as string)){% endmacro %}
{% macro side_key(side) %}md5(to_json({{ dialect.texts(side) }})){% endmacro %}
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
    inner join {{ segments }} as segments
        on {{ digest("rules.segment") }} is not distinct from {{ digest("segments.segment") }}
    {% endif %}
),

{% if is_labelled %}
sides as (
    {% for side in sides %}
    select
        {{ side_key("rules." ~ side) }} as side_key,
        rules.{{ side|safe }} as side
    from {{ rules }} as rules
    {% if not loop.last %}
    union distinct
    {% endif %}
    {% endfor %}
),

side_items as (
    select
        side_key,
        side,
        {{ dialect.unnest(dialect.counting("1", dialect.length("side"))) }} as place
    from sides
),

labels as (
    select distinct
        {{ digest("items.item") }} as item_key,
        items.label
    from {{ items }} as items
),

side_labels as (
    select
        side_items.side_key,
        {{ dialect.collect_in_order("labels.label", "side_items.place") }} as labels
    from side_items
    inner join labels on {{ digest(dialect.element("side_items.side", "side_items.place")) }} = labels.item_key
    group by side_items.side_key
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
    inner join side_labels as {{ side|safe }}s on {{ side_key("cells." ~ side) }} = {{ side|safe }}s.side_key
    {% endfor %}
)

select
    * {{ dialect.all_but("all_count, antecedent_text, consequent_text, excess, neither_count, spread") }},
    md5(to_json({{ dialect.texts("antecedent") }}) || to_json({{ dialect.texts("consequent") }})) as rule_id,
    antecedent_text || ' → ' || consequent_text as rule,
    cast(count as double) / (antecedent_count + consequent_count - count) as jaccard,
    count / sqrt(antecedent_count * consequent_count) as cosine,
    (cast(count as double) / antecedent_count + cast(count as double) / consequent_count) / 2 as kulczynski,
    cast(excess as double) / nullif(antecedent_count * (all_count - consequent_count), 0) as certainty,
    cast(excess as double) / nullif(greatest(count * (all_count - antecedent_count), antecedent_count * (consequent_count - count)), 0) as zhang,
    {{ macros.unbounded("count * neither_count", "(antecedent_count - count) * (consequent_count - count)") }} as odds_ratio,
    excess / nullif(sqrt(spread), 0) as phi,
    cast(excess as double) * excess * all_count / nullif(spread, 0) as chi_squared
from worded
