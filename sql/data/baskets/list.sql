-- The baskets of a source that has a list of items in each row.
{% from "data/macros.sql" import identity, identity_columns %}
{% if not mark %}
select
    {{ identity(keys, by, time) }},
    {{ column | name }} as items
from {{ source }}
{% else %}
{% set quoted = '"(?:[^"\\\\]|\\\\.)*"|' ~ "'(?:[^'\\\\]|\\\\.)*'" %}
-- As text, a list is JSON, or in brackets as Python and databases print it, or just items between marks.
with written as (
    select
        {{ identity(keys, by, time) }},
        -- Python names some types around their values.
        regexp_replace(trim({{ column | name }}), {{ "^(?:frozen)?set\\((.*)\\)$|np\\.\\w+\\((%s|[^)]*)\\)" % quoted }}, '\1\2', 'g') as cell
    from {{ source }}
),

bracketed as (
    select
        *,
        regexp_full_match(cell, {{ "(?s)\\[(?:%s|\\[[^\\]]*\\]|[^\\]])*\\]|\\{(?:%s|[^}])*\\}|\\((?:(?:%s|\\d+)[, ]*)*\\)" % (quoted, quoted, quoted) }}) as is_bracketed,
        if(regexp_full_match(cell, '\[[\d\s]+\]'), regexp_replace(cell[2:-2], '\s', ',', 'g'), cell[2:-2]) as inside
    from written
)

select
    {{ identity_columns(by, time) }},
    case
        when not is_bracketed then string_split(cell, {{ mark }})
        when starts_with(cell, '[') and contains(cell, '"') and json_valid(cell) then json_extract_string(cell, '$[*]')
{% if mark != "," %}
        when contains(inside, {{ mark }}) and not regexp_matches(inside, '^["'']') then string_split(inside, {{ mark }})
{% endif %}
        else list_transform(
            regexp_extract_all(inside, {{ "(%s)\\s*(?:,|$)|(%s)\\s|[^,\\s][^,]*" % (quoted, quoted) }}),
            lambda word: case
                when regexp_full_match(word, {{ "(%s)[\\s,]*" % quoted }}) then regexp_replace(replace(rtrim(word, ', ' || chr(10))[2:-2], '\xa0', ' '), '\\(.)', '\1', 'g')
                when trim(word) not in ('None', 'nan', 'NULL', 'null') then word
            end
        )
    end as items
from bracketed
{% endif %}
