{# A time as a number that can be compared and subtracted. #}
{% from "data/macros.sql" import item %}
{{ dialect.microseconds(column | name, kind.family) if not kind.is_number else item(column | name, kind) }}
