-- The rules to compare in each segment: its own, and those of the baseline.
with mined as (
    select
        segments.segment_id,
        rules.antecedent,
        rules.consequent
    from {{ rules }} as rules
    inner join {{ segments }} as segments on rules.segment is not distinct from segments.segment
),

compared as (
    select
        segment_id,
        antecedent,
        consequent
    from mined
    where segment_id <> {{ baseline }}
    union distinct
    select
        segments.segment_id,
        mined.antecedent,
        mined.consequent
    from mined
    cross join {{ segments }} as segments
    where mined.segment_id = {{ baseline }} and segments.segment_id <> {{ baseline }}
)

select
    *,
    {{ dialect.sorted(dialect.concatenated("antecedent", "consequent")) }} as whole
from compared
