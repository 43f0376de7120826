-- Read every field as text, with nothing left to DuckDB's sniffer. Blank rows are no data.
{% from "sources/text.sql" import blanks, trimmed %}
{% set fields %}{% for column in layout.names %}field_{{ loop.index }}{% if not loop.last %}, {% endif %}{% endfor %}{% endset %}
with text_fields as (
{% if trim %}
    -- One expression over a list, since one for each of a thousand columns takes seconds to plan.
    select list_transform([{{ fields }}], lambda field: {{ trimmed("field" | name) }}) as cells
{% else %}
    select [{{ fields }}] as cells
{% endif %}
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
    where field_1 between '!' and '~' or trim(concat({{ fields }}), {{ blanks() }}) <> ''
)

select
{% for column in layout.names %}
{% if column %}
    cells[{{ loop.index }}] as {{ column | name }}{% if not loop.last %},{% endif +%}
{% endif %}
{% endfor %}
from text_fields
