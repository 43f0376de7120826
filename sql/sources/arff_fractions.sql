-- The places that hold anything but plain whole numbers. A numeric attribute elsewhere is read as integers.
with places as (
    select distinct unnest(list_filter(range(1, len(cells) + 1), lambda place: not regexp_full_match(cells[place], '-?\d{1,18}'))) as place
    from {{ cells }}
)

select coalesce(list(place), []) as fractional
from places
