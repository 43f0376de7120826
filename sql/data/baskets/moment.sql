{# A time as a number that can be compared and subtracted. #}
{% from "data/macros.sql" import item %}
{{ dialect.microseconds(column | name, kind.family) if kind.is_date else item(column | name, kind) }}
