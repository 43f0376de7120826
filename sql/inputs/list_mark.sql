-- What parts the items of a list that is written as text. A rarer mark outranks the comma.
select
    case
        when bool_or(contains({{ column | name }}, '|')) then '|'
        when bool_or(contains({{ column | name }}, ';')) then ';'
        else ','
    end as mark
from {{ source }}
