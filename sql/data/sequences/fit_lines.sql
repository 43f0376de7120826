-- The lines that have a time{% if has_quantity %}, and are no returns{% endif %}. Those with no key are left for the census to count.
select *
from {{ lines }}
where basket is null or (time is not null{% if has_quantity %} and (quantity <= 0) is not true{% endif %})
