-- The spellings of the segments, in the form of the items' own.
select
    segment as spelling,
    segment as item,
    sum(lines) as lines
from {{ spellings }}
group by segment
