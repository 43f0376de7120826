-- The rules must be right more often than always saying no.
select 'no better' as problem
from {{ ref('milk_predictions') }}
having count(*) filter (where prediction = buys_milk) <= count(*) filter (where buys_milk = 'no')
