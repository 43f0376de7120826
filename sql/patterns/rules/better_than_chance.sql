-- Start the search for simpler rules, at each rule that beats the simplest: the one with no antecedent.
select
    count,
    antecedent_key,
    consequent_key,
    antecedent_count,
    antecedent_key as subset_key,
    0 as last_dropped
from {{ rules }}
where count * baskets > antecedent_count * consequent_count
