-- Each finding as a sentence.
select
    {{ ("cast(segment as varchar)" if has_segments else "null")|safe }} as name,
    rank,
    description
from {{ findings }}
order by rank
