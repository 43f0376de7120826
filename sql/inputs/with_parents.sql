-- Each line, and a copy of it for each parent of its item.
select
    lines.* exclude (item),
    families.item
from {{ lines }} as lines
left join {{ families }} as families
    on lines.item = families.spelling
