-- Read every field as text, with nothing left to DuckDB's sniffer. Blank rows and repeated headers are no data.
{% from "inputs/macros.sql" import cell %}
with fields as (
    select
{% for column in layout.names %}
        {{ cell(("field_%d" % loop.index) | name) }} as field_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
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
    field_{{ loop.index }} as {{ column | name }}{% if not loop.last %},{% endif +%}
{% endif %}
{% endfor %}
from fields
where
    coalesce({% for column in layout.names %}field_{{ loop.index }}, {% endfor %}null) is not null
{% if layout.header and layout.names | length > 1 %}
    and (
{% for column in layout.names[:8] %}
        {%+ if not loop.first %}or {% endif %}coalesce(field_{{ loop.index }}, '') <> {{ layout.header[loop.index0] }}
{% endfor %}
    )
{% endif %}
