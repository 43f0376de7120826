-- The antecedents that the basket holds.
with held as (
    select {{ dialect.collect("item") }} as items from {{ codes }}
)

select distinct
    1 as basket,
    1 as segment_id,
    offers.side
from {{ offers }} as offers
cross join held
where offers.side > 0 and {{ dialect.holds_all("held.items", "offers.antecedent") }}
