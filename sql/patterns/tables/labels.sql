-- The label of each item that the rules were mined from.
select distinct
    item,
    label
from {{ items }}
