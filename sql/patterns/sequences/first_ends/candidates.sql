-- How large the growing patterns' counts and masks are, and whether any has a tail item among its candidates.
select
    max(count) as largest_count,
    bit_or(candidates) as all_candidates,
    sum(count * bit_count(candidates)) / sum(count) as mean_candidates,
    bool_or(has_tail_candidates) as has_tail_candidates
from {{ growing }}
