-- Rules reduced to what identifies them.
select
    count,
    antecedent_key,
    consequent_key
from {{ rules }}
