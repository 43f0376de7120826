-- Each line of an SPMF file, with single spaces. A remark is a comment, or names an item.
{% from "sources/macros.sql" import whole_lines %}
select
    row_number() over () + {{ skip }} as line_number,
    trim(regexp_replace(line, '\s\s+|[\t\x1a]', ' ', 'g')) as content,
    regexp_matches(coalesce(content, ''), '^([@#%]|$)') as is_remark
from
    {{ whole_lines(file, skip, longest_line) }}
