-- Each item under each text that it goes by.
with {% include "patterns/names/texts.sql" %}


select
    item,
    text as name
from texts
