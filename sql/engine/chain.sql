-- Several steps in one statement, since on a few rows a statement costs more than its work.
with {% for name, select in steps.items() %}
{{ name|safe }} as (
{{ select | indent(4, first=true) | safe }}
){{ ("" if loop.last else ",\n")|safe }}
{% endfor %}

select * from {{ (steps | list)[-1]|safe }}
