-- What parts the items of a list that is written as text. A rarer mark outranks the comma, unless only stray rows hold it.
with marks as (
    select
        count_if(contains({{ column | name }}, '|')) as pipes,
        count_if(contains({{ column | name }}, ';')) as semicolons,
        count_if(contains({{ column | name }}, ',')) as commas
    from {{ source }}
    where {{ column | name }}[1] not in ('[', '{') or {{ column | name }}[-1] not in (']', '}')
)

select
    case
        when 4 * pipes > greatest(semicolons, commas) then '|'
        when 4 * semicolons > commas then ';'
        when commas > 0 then ','
    end as mark
from marks
