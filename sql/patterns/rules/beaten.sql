-- The rules that a simpler one has matched.
select distinct
    antecedent_key,
    consequent_key
from {{ simpler }}
where does_as_well
