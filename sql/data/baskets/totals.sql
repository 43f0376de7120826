-- {{ ("Count the rows of totals and notes" if counting else "The rows that are no totals or notes")|safe }}: a total with no key or no item, or a sentence with no item.
{% from "data/macros.sql" import basket, key %}
{% set total = "(?i)^((sub|grand)[ -]?)?totals?:?$|^(zwischen|gesamt)?summe$|^gesamt(ergebnis)?$" %}
{% set total_or_note = total ~ "|^.+ (total|ergebnis)$|^([^ ]+ ){3}.*" %}
{% set found %}
case
            when {{ key(column | name, kind) }} is null then regexp_extract(cast({{ keys | first | name }} as string), {{ total_or_note }}, 0)
            when {{ basket(keys) }} is null then regexp_extract(cast({{ column | name }} as string), {{ total }}, 0)
        end
{%- endset %}
{% if counting %}
with marked as (
    select
        {{ found }} as words
    from {{ source }}
)

select
    count(*) as row_count,
    min(words) as example
from marked
where words <> ''
{% else %}
select *
from {{ source }}
where
    coalesce(
        {{ found }},
        ''
    ) = ''
{% endif %}
