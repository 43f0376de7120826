{% set last %}{{ ("last_code" if is_weighed else "anchor")|safe }}{% endset %}
-- Each busy cell holds one pair. Its partner is the last code up to {{ last }} that falls in that cell.
select
    anchor,
    {{ last }} - (({{ last }} - cell) & {{ sieve.width - 1 }}) as partner,
    {% if is_weighed %}
    weight,
    {% endif %}
    count
from {{ sieve.busy_cells }}
