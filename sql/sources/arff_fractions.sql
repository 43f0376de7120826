-- The places that hold anything but plain whole numbers. A numeric attribute elsewhere is read as integers.
with places as (
    select distinct unnest(list_transform(cells, lambda cell, place: if(regexp_full_match(cell, '-?\d{1,18}'), null, if(cell is null, null, place)))) as place
    from {{ cells }}
)

select coalesce(list(place), []) as fractional
from places
