-- The first line that is not of the file's kind.
select
    line_number,
    content
from {{ lines }}
where not is_remark and not regexp_full_match(content, {{ kind.line }})
order by line_number
limit 1
