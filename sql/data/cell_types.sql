-- How the cells of each column are spelled. A way that ends in ? can be read in two ways, as 1,234 and 01/02/2024 can.
{% from "data/macros.sql" import cells, moment, offset_pattern, unit_pattern, without_unit %}
with {{ cells(source, columns, rows) }},

-- The two commonest spellings take a short way, with one example standing for all.
screened as (
    select
        place,
        cell,
        case
            when not contains(cell, '.') and cast(try_cast(cell as bigint) as varchar) = cell then '1'
            when regexp_full_match(cell, '-?(0\.\d+|[1-9]\d*\.(\d\d?|\d{4,}))') then '1.5'
            else cell
        end as stand_in
    from cells
    where cell is not null
),

distinct_cells as (
    select
        place,
        stand_in,
        count(*) as cell_count,
        approx_count_distinct(cell) as distinct_count,
        min(cell) as example
    from screened
    group by place, stand_in
),

parsed as (
    select
        *,
        regexp_matches(stand_in, '^(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?/\d\d?/\d\d|\d\d[-.]\d\d[-.]\d\d|\d\d?[-./] ?\d\d?[-./] ?\d{4}|\d\d?[-./ ]+[A-Za-z]{3,9}[-.,/ ]+\d\d(\d\d)?|[A-Za-z]{3,9}\.? \d\d?,? \d{4})($|[ ,T])') as is_datelike,
        if(is_datelike, {{ moment("stand_in" | name, formats.dmy) | indent(4) }}, null) as day_first,
        if(is_datelike, {{ moment("stand_in" | name, formats.mdy) | indent(4) }}, null) as month_first,
        trim(regexp_extract(stand_in, {{ unit_pattern() }})) as unit,
        regexp_replace({{ without_unit("stand_in" | name) }}, '^[-+]', '') as digits
    from distinct_cells
),

spelled as (
    select
        *,
        case
            when stand_in = '1' then 'integer'
            when lower(stand_in) in ({{ missing | commas }}) then 'missing'
            when day_first = month_first then 'date'
            when day_first <> month_first then if(regexp_matches(stand_in, '^\d+\.'), 'dotted?', 'dmy?')
            when day_first is not null then 'dmy'
            when month_first is not null then 'mdy'
            when regexp_full_match(stand_in, '\+[1-9]\d{7,14}') then 'phone?'
            when regexp_full_match(digits, '0|[1-9]\d{0,17}|[1-9]\d{0,2}([\pZ''’]\d{3}){1,5}') then 'whole'
            when regexp_full_match(digits, '[1-9]\d{0,2}\.\d{3}') then 'point?'
            when regexp_full_match(digits, '[1-9]\d{0,2},\d{3}') then 'comma?'
            when regexp_full_match(digits, '(0|[1-9]\d*|[1-9]\d{0,2}([,\pZ''’]\d{3})+)?\.\d+([eE][-+]?\d+)?|\d[eE][-+]\d+|\d+\.|[1-9]\d{0,2}(,\d{3}){2,5}|(?i:inf|infinity)') then 'point'
            when regexp_full_match(digits, '(0|[1-9]\d*|[1-9]\d{0,2}([.\pZ''’]\d{3})+),\d+([eE][-+]?\d+)?|[1-9]\d{0,2}(\.\d{3}){2,5}') then 'comma'
            when not regexp_full_match(stand_in, '[\w.,:/+-]*\d[\w.,:/+-]*') then 'word'
            else 'text'
        end as way
    from parsed
)

select
    place,
    way,
    cast(sum(cell_count) as bigint) as cell_count,
    cast(sum(distinct_count) as bigint) as distinct_count,
    min(example, {{ most_words }}) as examples,
    min(distinct unit, 3) as units,
    bool_and(way in ('missing', 'word') or try_cast(stand_in as double) is not null) as is_bare,
    bool_or(coalesce(cast(coalesce(day_first, month_first) as time) <> '00:00', way in ('point', 'comma') and not regexp_full_match(digits, '\d+(,\d{3}){2,}|\d+(\.\d{3}){2,}'))) as has_fraction,
    bool_or(is_datelike and regexp_matches(stand_in, {{ offset_pattern() }})) as has_offset
from spelled
group by place, way
order by place, way
