-- Split each line into its items. Quotes take a longer way.
{% from "sources/macros.sql" import whole_lines %}
{% set mark = "\\x{%x}" % layout.separator.encode("utf-32-be").hex() | int(base=16) %}
{% set quoted = ' *"(?:[^"]|"")*" *' if layout.separator != " " else '"(?:[^"]|"")*"' %}
with file_lines as (
    select nfc_normalize(line) as line
    from
        {{ whole_lines(file, layout.lines_above_data, longest_line) }}
),

split as (
    select
        line,
        if(contains(line, '"'), regexp_extract_all(line, {{ "%s(?:%s|$)|[^%s]+" % (quoted, mark, mark) }}), null) as fields
    from file_lines
)

select
    case
        when fields is null then string_split(line, {{ layout.separator }})
        else list_transform(fields, lambda field: if(regexp_matches(field, '^ *"'), replace(regexp_extract(field, '"(.*)"', 1), '""', '"'), field))
    end as items,
    len(list_filter(fields, lambda field: regexp_matches(field, '^ *"') and not regexp_full_match(field, {{ "%s%s?" % (quoted, mark) }}))) > 0 as has_open_quote,
    not regexp_matches(coalesce(line, ''), {{ '[^\\s\\pZ\\x1a"%s]' % mark }}) as is_blank
from split
