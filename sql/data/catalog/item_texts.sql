-- Each spelling's item, also as text, and the text by which a catalog's row is matched to it.
{% from "data/macros.sql" import folded, spelled %}
{% set text = spelled("item"|safe, kind) %}
select
    spelling,
    item,
    {{ text }} as item_text,
    {{ folded(text) if any_case else text }} as match_text
from {{ names }}
