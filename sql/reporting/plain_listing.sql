{% set order %}{% if measure %}sorted_by {{ ("asc" if ascending else "desc")|safe }} nulls last, {% endif %}{% for column in columns %}order_{{ loop.index }} asc nulls last{{ ("" if loop.last else ", ")|safe }}{% endfor %}{% endset %}
{% set names_wanted = dialect.list_of(wanted | commas) %}
-- The first rows of a result table, in order.
with listed as (
    select
        {% for column in names %}
        {{ column | name }},
        {% endfor %}
        {% for column in columns %}
        {{ column | name }} as order_{{ loop.index }},
        {% endfor %}
        {{ measure | name if measure else 0 }} as sorted_by
    from {{ table }}
    {% if wanted %}
    where {% for column, kind in item_types.items() %}{{ dialect.overlap(dialect.texts(column | name if kind.is_list else dialect.list_of(column | name)), names_wanted) }}{{ ("" if loop.last else " or ")|safe }}{% endfor +%}
    {% endif %}
)

{% include "reporting/association/in_order.sql" %}
