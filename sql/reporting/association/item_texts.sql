-- The items, as the engine spells them in text.
select cast(item as string) as text
from {{ items }}
