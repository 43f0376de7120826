-- The items that the rules hold.
select {{ dialect.unnest(dialect.concatenated("antecedent", "consequent")) }} as item
from {{ rules }}
