-- Each anchor, with the mask of the slots that its itemsets use.
select
    {% for word in words %}
    bit_or(mask_{{ word }}) as mask_{{ word }},
    {% endfor %}
    anchor as parent,
    anchor
from {{ masks }}
group by anchor
