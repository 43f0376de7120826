{% import "patterns/macros.sql" as macros %}
-- The parents whose children have candidates, each with the mask of the slots that those use.
select
    {% for word in words %}
    bit_or(candidates.mask_{{ word }} | {{ macros.last_bit("candidates", word, words) }}) as mask_{{ word }},
    {% endfor %}
    candidates.parent,
    candidates.anchor
from {{ candidates }} as candidates
group by candidates.parent, candidates.anchor
