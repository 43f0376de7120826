-- The tail items that may follow each pattern: those that are frequent after its parent, and after its suffix too.
with tail_patterns as (
    select
        parent,
        item
    from {{ level }}
    where bit = 0
)

select
    patterns.pattern as parent,
    patterns.item as last_item,
    siblings.item
from {{ level }} as patterns
inner join tail_patterns as siblings on patterns.parent = siblings.parent
semi join tail_patterns as suffixes on patterns.suffix = suffixes.parent and siblings.item = suffixes.item
