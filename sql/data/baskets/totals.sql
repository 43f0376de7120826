-- {{ ("Count the rows of totals and notes" if counting else "The rows that are no totals or notes")|safe }}: a total with no key or no item, or a sentence with no item.
{% from "data/macros.sql" import basket, key %}
{% set total = "(?i)^((sub|grand)[ -]?)?totals?:?$|^(zwischen|gesamt)?summe$|^gesamt(ergebnis)?$" %}
{% set total_or_note = total ~ "|^.+ (total|ergebnis)$|^([^ ]+ ){3}.*" %}
{% set key_text %}cast({{ keys | first | name }} as string){% endset %}
{% set item_text %}cast({{ column | name }} as string){% endset %}
{% set found %}
case
        when {{ key(column | name, kind) }} is null then regexp_extract({{ key_text }}, {{ total_or_note }}, 0)
        when {{ basket(keys) }} is null then regexp_extract({{ item_text }}, {{ total }}, 0)
    end
{%- endset %}
{% if counting %}
select
    count(*) as row_count,
    min({{ found }}) as example
from {{ source }}
where {{ found }} <> ''
{% else %}
select *
from {{ source }}
where coalesce({{ found }}, '') = ''
{% endif %}
