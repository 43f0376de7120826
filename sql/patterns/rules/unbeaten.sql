-- The rows of the rules that no simpler rule has matched.
select rules.*
from {{ rules }} as rules
anti join {{ beaten }} as beaten
    on rules.antecedent_key = beaten.antecedent_key and rules.consequent_key = beaten.consequent_key
