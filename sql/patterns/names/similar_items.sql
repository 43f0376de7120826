-- Items and labels that look like a name that matched none.
with names as (
    select cast(item as string) as name from {{ spellings }}
    {% if labels %}
    union all
    select cast(label as string) as name from {{ labels }}
    {% endif %}
),

compared as (
    select distinct
        name,
        contains(lower(name), lower({{ name }})) as has_it,
        levenshtein(lower(name), lower({{ name }})) as distance
    from names
)

select name
from compared
where has_it or distance <= {{ 1 + name|length // 5 }}
order by distance, name
limit 3
