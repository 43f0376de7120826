-- Read every field as text, with nothing left to DuckDB's sniffer. Blank rows and repeated headers are no data.
{% from "inputs/macros.sql" import cell %}
with fields as (
    -- One expression over a list, since one for each of a thousand columns takes seconds to plan.
    select list_transform([{% for column in layout.names %}field_{{ loop.index }}{% if not loop.last %}, {% endif %}{% endfor %}], lambda field: {{ cell("field" | name) }}) as cells
    from
        read_csv(
            {{ file }},
            columns = { {%- for column in layout.names %} 'field_{{ loop.index }}': 'varchar'{% if not loop.last %},{% endif %}{% endfor %} },
            auto_detect = false,
            hive_partitioning = false,
            header = false,
            skip = {{ layout.lines_above_data }},
            delim = {{ layout.separator }},
            quote = '"',
            escape = '"',
            new_line = '\n',
            max_line_size = {{ longest_line }},
            null_padding = {{ padded }},
            parallel = {{ not padded }},
            rejects_table = {{ rejects }},
            rejects_scan = {{ scans }}
        )
)

select
{% for column in layout.names %}
{% if column %}
    cells[{{ loop.index }}] as {{ column | name }}{% if not loop.last %},{% endif +%}
{% endif %}
{% endfor %}
from fields
where
    (cells[1] is not null or list_count(cells) > 0)
{% if layout.header and layout.names | length > 1 %}
    and (cells[1] is distinct from {{ layout.header[0] or none }} or cells is distinct from {{ header }})
{% endif %}
