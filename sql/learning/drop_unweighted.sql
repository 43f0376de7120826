-- Remove the rows that count for nothing.
delete from {{ table }} as source
where coalesce(source.{{ column | name }}, 0) = 0
