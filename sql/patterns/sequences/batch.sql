{% import "patterns/macros.sql" as macros %}
-- One batch of the sequences{% if wanted %} that hold a wanted item{% endif %}.
{% set is_wanted %}{% if wanted %}lines.sequence_id in (
    select holders.sequence_id from {{ lines }} as holders
    inner join {{ wanted }} as wanted on holders.item = wanted.code
    where wanted.constraints_met > 0
){% endif %}{% endset %}
select lines.*
from {{ lines }} as lines
{{ macros.where("lines.sequence_id % " ~ batches ~ " = " ~ batch if batches > 1, is_wanted) }}
