{% import "patterns/macros.sql" as macros %}
-- How many sequences take each time to a pattern's first end, from the first end of its antecedent that reaches it.
with firsts as (
    select
        ends.pattern,
        patterns.antecedent,
        ends.sequence_id,
        min(ends.step) as step,
        min(ends.time) as time
    from {{ ends }} as ends
    inner join {{ patterns }} as patterns on ends.pattern = patterns.pattern
    group by ends.pattern, patterns.antecedent, ends.sequence_id
),

earlier as (
{{ macros.union_of(earlier, "pattern, sequence_id, time, step, reach, deadline") }}
),

timed as (
    select
        firsts.pattern,
        min(firsts.time) - min(earlier.time) as gap
    from firsts
    left join earlier
        on
            firsts.antecedent = earlier.pattern
            and firsts.sequence_id = earlier.sequence_id
            and firsts.step between earlier.step + 1 and least(earlier.reach, earlier.deadline)
    group by firsts.pattern, firsts.sequence_id
)

select
    pattern,
    gap,
    count(*) as sequences
from timed
group by pattern, gap
