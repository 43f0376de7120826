-- The parents whose children have candidates, each with the mask of the slots that those use.
select
    {% for word in words %}
    bit_or(mask_{{ word }} | bit_{{ word }}) as mask_{{ word }},
    {% endfor %}
    parent as class,
    anchor
from {{ candidates }}
group by parent, anchor
