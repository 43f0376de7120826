{% import "patterns/macros.sql" as macros %}
{% set is_not_excluded %}{% if wishes.excluded %}offers.item not in (select excluded.item from {{ wishes.excluded }} as excluded){% endif %}{% endset %}
{% set has_lift %}{% if wishes.min_lift %}offers.lift >= {{ wishes.min_lift }}{% endif %}{% endset %}
-- The offers that may be made this time.
select offers.*
from {{ offers }} as offers
{{ macros.where(is_not_excluded, has_lift, "not offers.is_best_seller" if not wishes.fills) }}
