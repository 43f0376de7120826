-- One page of a long listing.
select * {{ dialect.all_but("place_in_listing") }}
from {{ rows }}
where place_in_listing between {{ first }} and {{ last }}
order by place_in_listing
