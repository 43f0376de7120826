{% import "patterns/matching/recommend/macros.sql" as macros %}
-- The offers that may be made this time.
select offers.*
from {{ offers }} as offers
{{ macros.where_allowed(wishes) }}
