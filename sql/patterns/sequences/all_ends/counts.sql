{% from "patterns/sequences/macros.sql" import is_suffix %}
-- Count the sequences that hold each extension whose suffix is frequent.
select
    extended.parent,
    extended.item,
    extended.is_new_step,
    count(distinct extended.sequence_id) as count
from {{ extended }} as extended
inner join {{ level }} as suffixes on {{ is_suffix("extended.suffix", "extended", size) }}
group by extended.parent, extended.item, extended.is_new_step
