-- The baskets of a source that has an item in each cell.
{% from "data/macros.sql" import as_quantity, identity, identity_columns, text %}
with listed as (
    select
        {{ identity(keys, by, time) | indent(4) }},
{% if quantities %}
        [{% for column, kind in quantities %}{{ as_quantity(column | name, kind) if column else none }}{% if not loop.last %}, {% endif %}{% endfor %}] as all_quantities,
{% endif %}
        [
{% for column, kind in columns.items() %}
            {%+ if as_text and kind != "VARCHAR" %}{{ text(column | name, kind) }}{% else %}{{ column | name }}{% endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
        ] as cells
    from {{ source }}
)

select
    {{ identity_columns(by, time) }},
{% if quantities %}
    list_where(all_quantities, list_transform(cells, lambda cell: cell is not null)) as quantities,
{% endif %}
    list_filter(cells, lambda cell: cell is not null) as items
from listed
