-- The rules that start with one of the basket's items, and the first best sellers.
select *
from {{ offers }}
where first_number in ({{ numbers | commas }}) and seller_list = {{ seller_lists[-1] }}
union all
select *
from {{ offers }}
where first_number = 0 and seller_rank <= {{ most_sellers }} and seller_list in ({{ seller_lists | commas }})
