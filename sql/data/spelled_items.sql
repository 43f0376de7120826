-- Every spelling of an item in the lines, the item that it stands for, and that item as text.
{% from "data/macros.sql" import cleaned, text %}
with spellings as (
    select distinct item as spelling
    from {{ lines }}
)

select
    spelling,
    {{ cleaned("spelling" | name, kind) }} as item,
    {{ text("spelling" | name, kind) }} as item_text
from spellings
