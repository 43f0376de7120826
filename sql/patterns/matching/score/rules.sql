-- Each stored rule once, whatever its segments.
select distinct
    antecedent,
    consequent,
    {{ dialect.sorted(dialect.concatenated("antecedent", "consequent")) }} as whole
from {{ rules }}
