{# The moment that a column of days and a column of times make together. #}
{% if date %}cast({{ date | name }} as date) + {% endif %}cast({{ clock | name }} as time)
