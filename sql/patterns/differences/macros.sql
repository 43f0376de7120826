{# One cell's part of a log-likelihood ratio: how far a count is from what was expected, in nats. #}
{% macro surprise(count, expected) -%}
if({{ count|safe }} > 0, ({{ count|safe }}) * ln(({{ count|safe }}) / nullif({{ expected|safe }}, 0)), 0)
{%- endmacro %}

{# A chance of exp(-nats), allowing for exp(log_tests) tries. #}
{% macro corrected(nats, log_tests) %}exp(least({{ log_tests }} - ({{ nats|safe }}), 0)){% endmacro %}

{# Nats against luck for a count this low. A Poisson count's lower terms shrink at least as fast as its last two. #}
{% macro shortfall(count, expected) -%}
case
            when {{ count|safe }} < {{ expected|safe }}
                then {{ expected|safe }} - {{ count|safe }} * ln({{ expected|safe }}) + {{ dialect.log_factorial(count) }} + ln(1 - {{ count|safe }} / ({{ expected|safe }}))
            else 0
        end
{%- endmacro %}
