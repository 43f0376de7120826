-- Start the search at this count.
select
    * {{ dialect.all_but("min_count") }},
    cast({{ min_count }} as bigint) as min_count
from {{ segments }}
