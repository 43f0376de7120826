{# The period that a date lies in: its first day, or the name of its weekday. A week starts on Monday. #}
{% set date = dialect.in_utc(column | name) if kind.family == "timestamptz" else column | name %}
{% if period == "weekday" %}
{{ dialect.weekday(date) }}
{% elif period == "day" %}
cast({{ date }} as date)
{% else %}
cast(date_trunc({{ period }}, cast({{ date }} as date)) as date)
{% endif %}
