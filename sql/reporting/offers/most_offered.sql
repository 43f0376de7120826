-- The items that stand in the most lists{% if pattern %}, of those whose label or own text fits a pattern{% endif %}.
with offered as (
    select
        cast(offer as string) as name,
        offer_label,
        count(*) as lists
    from {{ offers }}
    group by offer, offer_label
)

select *
from offered
{% if pattern %}
where regexp_extract(offer_label, {{ pattern }}, 0) <> '' or regexp_extract(name, {{ pattern }}, 0) <> ''
{% endif %}
order by lists desc, name asc
limit {{ most }}
