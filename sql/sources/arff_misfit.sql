-- The first row that does not fit the header, and the place of a value that is not of its attribute's type.
{% set numbers = [] %}
{% for attribute in attributes %}{% if attribute.kind == "number" %}{% set _ = numbers.append(loop.index) %}{% endif %}{% endfor %}
with checked as (
    select
        line_number,
        line,
        is_weighted,
        fits,
        coalesce(
{% for attribute in attributes %}
{% if attribute.kind == "date" %}
            if(cells[{{ loop.index }}] is not null and try_strptime(cells[{{ loop.index }}], {{ attribute.date_format }}) is null, {{ loop.index }}, null),
{% endif %}
{% endfor %}
            list_filter(cast({{ numbers }} as int[]), lambda place: cells[place] is not null and try_cast(cells[place] as double) is null)[1]
        ) as odd_place
    from {{ cells }}
)

select *
from checked
where is_weighted or not fits or odd_place is not null
order by line_number
limit 1
