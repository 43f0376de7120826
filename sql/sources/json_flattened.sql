-- Write the records again, with some fields as JSON text.
{% from "sources/macros.sql" import json_records %}
copy (
    select json_merge_patch(record, json_object({% for field in fields %}{{ field }}, json_extract_string(record, {{ "/" ~ field.replace("~", "~0").replace("/", "~1") }}){% if not loop.last %}, {% endif %}{% endfor %})) as flat_record
    from {{ json_records(file) }}
) to {{ flat }} (format csv, header false, quote '', escape '')
