{% import "patterns/macros.sql" as macros %}
{% set is_rules = "rule" in columns %}
{% set items = (dialect.concatenated("flatten(antecedent)", "consequent") if is_rules else "flatten(steps)")|safe %}
{% set is_wanted %}{% if wanted %}{{ dialect.overlap(dialect.texts(items), dialect.list_of(wanted | commas)) }}{% endif %}{% endset %}
{% set order %}worth {{ ("asc" if sorting.ascending else "desc")|safe }}, {{ columns | map("name") | each("{} asc") }}{% endset %}
-- The first {{ ("rules" if is_rules else "patterns")|safe }}, in order.
with listed as (
    select
        *,
        {% if sorting.measure %}
        {{ sorting.measure | name }} as worth
        {% elif is_repeat %}
        count as worth
        {% elif is_rules %}
        count * (1 - 1 / lift) as worth
        {% else %}
        if(length > 1, count, 0) + support as worth
        {% endif %}
    from {{ table }}
    {{ macros.where(is_wanted, "is_repeat" if is_repeat, "not is_repeat" if is_repeat is false) }}
)

{% include "reporting/association/in_order.sql" %}
