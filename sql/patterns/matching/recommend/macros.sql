{# What many baskets and one basket have in common. Each macro reads a table called `offers`. #}
{% import "patterns/macros.sql" as macros %}

{# A WHERE clause for the offers that may be made this time, and that meet any further conditions. #}
{% macro where_allowed(wishes) -%}
{% set is_not_excluded %}{% if wishes.excluded %}offers.item not in (select excluded.item from {{ wishes.excluded }} as excluded){% endif %}{% endset %}
{% set has_lift %}{% if wishes.min_lift %}offers.lift >= {{ wishes.min_lift }}{% endif %}{% endset %}
{{ macros.where(is_not_excluded, has_lift, "not offers.is_best_seller" if not wishes.fills, *varargs) }}
{%- endmacro %}

{# Aggregates over all that offers one item to one basket. #}
{% macro tally() -%}
min(offers.place) as place,
    cast(sum(offers.vote) as double) as votes,
    max(offers.all_votes) as all_votes
{%- endmacro %}

{# An item that stands in many lists gets votes from any large basket, so there its votes count for less. #}
{% macro best_first(size) -%}
candidates.votes / pow(candidates.all_votes, (1 - 1 / greatest({{ size }}, 1)) / 2) desc, candidates.place asc
{%- endmacro %}

{# A best seller is shown as a rule with no antecedent. #}
{% macro shown_antecedent() -%}
if(offers.is_best_seller, {{ dialect.emptied("offers.antecedent") }}, offers.antecedent)
{%- endmacro %}
