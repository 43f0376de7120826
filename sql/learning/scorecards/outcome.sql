{# What a scorecard is fitted to: 1 or 0 for a class, or else the amount in standard deviations from its mean. #}
{% from 'learning/macros.sql' import label_of, standardised %}
{% if positive is none %}{{ standardised(target) }}{% else %}cast({{ label_of(target) }} = {{ positive }} as integer){% endif %}
