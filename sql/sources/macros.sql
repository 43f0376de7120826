{# A file as a table of one column, `line`. It is read by a delimiter that no line holds. #}
{% macro whole_lines(file, skip, longest_line) -%}
read_csv(
            {{ file }},
            columns = { 'line': 'varchar' },
            auto_detect = false,
            hive_partitioning = false,
            header = false,
            skip = {{ skip }},
            delim = chr(31) || chr(30) || chr(31),
            quote = '',
            escape = '',
            new_line = '\n',
            max_line_size = {{ longest_line }}
        )
{%- endmacro %}

{# Each record of a JSON file as it is written, in the column `record`. #}
{% macro json_records(file) -%}
read_json_objects({{ file }}, format = 'auto', hive_partitioning = false) as records (record)
{%- endmacro %}
