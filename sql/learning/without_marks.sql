{# A column of text, with NULL for each mark for a missing value. #}
{% from "data/macros.sql" import is_one_of %}
if({{ is_one_of(column, marks) }}, null, {{ column }})
