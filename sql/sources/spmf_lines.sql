-- Each line of an SPMF file, with single spaces. A remark is blank, a comment, or the name of an item.
{% from "sources/macros.sql" import whole_lines %}
with file_lines as (
    select
        row_number() over () + {{ skip }} as line_number,
        trim(regexp_replace(coalesce(line, ''), '\s\s+|[\t\x1a]', ' ', 'g')) as content
    from
        {{ whole_lines(file, skip, longest_line) }}
)

select
    *,
    regexp_matches(content, '^([@#%]|$)') as is_remark
from file_lines
