{# What DuckDB spells in its own way. Every dialect defines the same macros.
   Their arguments are SQL that a template wrote, never users' text. #}

{% macro unnest(list) %}unnest({{ list|safe }}){% endmacro %}

{# Two columns: each element of a list of this length, and its place from 0. #}
{% macro unnest_numbered(list, length, place, element) -%}
unnest({{ range(length) | list }}) as {{ place|safe }},
        unnest({{ list|safe }}) as {{ element|safe }}
{%- endmacro %}

{% macro all_but(columns) %}exclude ({{ columns|safe }}){% endmacro %}

{% macro xor(left, right) %}xor({{ left|safe }}, {{ right|safe }}){% endmacro %}

{% macro shifted_right(number, bits) %}({{ number|safe }} >> {{ bits|safe }}){% endmacro %}

{% macro divide_whole(dividend, divisor) %}{{ dividend|safe }} // {{ divisor|safe }}{% endmacro %}

{# An integer type that holds the product of two counts and a threshold. #}
{% macro wide(number) %}cast({{ number|safe }} as hugeint){% endmacro %}

{# The remainder, typed so that the planner knows its range and can count in a plain array. #}
{% macro remainder(number, divisor) %}cast({{ number|safe }} as uinteger) % {{ divisor|safe }}{% endmacro %}

{# 63 well-mixed bits. #}
{% macro scramble(number) %}cast(hash({{ number|safe }}) >> 1 as bigint){% endmacro %}

{% macro log_factorial(number) %}lgamma({{ number|safe }} + 1){% endmacro %}

{# A number that differs for each row of a stored table. #}
{% macro row_id(table) %}{{ table|safe }}.rowid{% endmacro %}

{# A number that differs for each row of any source. #}
{% macro row_number() %}row_number() over (){% endmacro %}

{# The same in the narrowest type, for a table of up to two billion rows. #}
{% macro any_numbering() %}cast(row_number() over () as int){% endmacro %}

{# Stores rows with the same value next to each other. #}
{% macro kept_together(column) %}order by {{ column|safe }}{% endmacro %}

{% macro list_of(values) %}[{{ values|safe }}]{% endmacro %}

{# `fields` maps each name to its SQL. #}
{% macro record(fields) %}{ {%- for name, value in fields.items() %} {{ name }}: {{ value }}{% if not loop.last %},{% endif %}{% endfor %} }{% endmacro %}

{% macro collect(value) %}list({{ value|safe }}) filter (where {{ value|safe }} is not null){% endmacro %}

{% macro collect_in_order(value, order) %}list({{ value|safe }} order by {{ order|safe }} asc){% endmacro %}

{% macro length(list) %}len({{ list|safe }}){% endmacro %}

{# Positions count from 1. #}
{% macro element(list, position) %}{{ list|safe }}[{{ position|safe }}]{% endmacro %}

{% macro elements(list, positions) %}list_select({{ list|safe }}, {{ positions|safe }}){% endmacro %}

{% macro append(list, value) %}list_append({{ list|safe }}, {{ value|safe }}){% endmacro %}

{% macro distinct(list) %}list_distinct({{ list|safe }}){% endmacro %}

{# A list of the same type, with nothing in it. #}
{% macro emptied(list) %}list_slice({{ list|safe }}, 1, 0){% endmacro %}

{% macro holds_all(list, values) %}list_has_all({{ list|safe }}, {{ values|safe }}){% endmacro %}

{% macro sorted(list) %}list_sort({{ list|safe }}){% endmacro %}

{% macro overlap(left, right) %}list_has_any({{ left|safe }}, {{ right|safe }}){% endmacro %}

{% macro bigints(list) %}cast({{ list|safe }} as bigint[]){% endmacro %}

{% macro texts(list) %}cast({{ list|safe }} as string[]){% endmacro %}

{% macro joined(list, separator) %}array_to_string({{ list|safe }}, {{ separator|safe }}){% endmacro %}

{# The distinct values under a bound. Searching a short list is three times as fast as hashing it. #}
{% macro distinct_below(list, bound, is_short) -%}
{% if is_short -%}
list_filter({{ list|safe }}, lambda code, place: code < {{ bound|safe }} and list_position({{ list|safe }}, code) = place)
{%- else -%}
list_filter(list_distinct({{ list|safe }}), lambda code: code < {{ bound|safe }})
{%- endif %}
{%- endmacro %}

{# The list of `count` whole numbers from `first` on. #}
{% macro counting(first, count) %}range({{ first|safe }}, {{ first|safe }} + {{ count|safe }}){% endmacro %}

{# Two columns: each element of a list of any length, and its place from 0. #}
{% macro unnest_in_order(list, place, element) %}unnest(range(len({{ list|safe }}))) as {{ place|safe }}, unnest({{ list|safe }}) as {{ element|safe }}{% endmacro %}

{% macro concatenated(first, second) %}list_concat({{ first|safe }}, {{ second|safe }}){% endmacro %}

{% macro holds(list, value) %}list_contains({{ list|safe }}, {{ value|safe }}){% endmacro %}

{% macro no_codes() %}cast(null as int[]){% endmacro %}

{% macro stripped(text, characters) %}trim({{ text|safe }}, {{ characters|safe }}){% endmacro %}

{# With each accent joined to its letter. #}
{% macro composed(text) %}nfc_normalize({{ text|safe }}){% endmacro %}

{# In a replacement, what the pattern's first group matched. #}
{% macro first_group() %}'\1'{% endmacro %}

{# The nearest whole number. A half goes to the even one. #}
{% macro nearest_whole(number) %}cast({{ number|safe }} as bigint){% endmacro %}

{# A date or time of this family, counted from the start of 1970 or from midnight. #}
{% macro microseconds(moment, family) %}epoch_us({{ moment|safe }}){% endmacro %}

{% macro vector(numbers) %}cast([{{ numbers|safe }}] as double[]){% endmacro %}

{% macro distance(one, other) %}list_distance({{ one|safe }}, {{ other|safe }}){% endmacro %}

{# An expression in which a name stands for a value that is worked out only once. #}
{% macro let(name, value, expression) %}list_transform([{{ value|safe }}], lambda {{ name|safe }}: {{ expression|safe }})[1]{% endmacro %}

{% macro json(text) %}cast({{ text|safe }} as json){% endmacro %}

{% macro fail(message) %}error({{ message|safe }}){% endmacro %}

{% macro text_type() %}varchar{% endmacro %}

{# An instant as the time that it is in UTC, and back. The engine works in UTC. #}
{% macro in_utc(instant) %}cast({{ instant|safe }} as timestamp){% endmacro %}

{% macro from_utc(time) %}cast({{ time|safe }} as timestamptz){% endmacro %}

{% macro weekday(date) %}dayname({{ date|safe }}){% endmacro %}

{% macro double_type() %}double{% endmacro %}

{% macro list_without_nulls(values) %}list_filter([
{{ values|safe }}], lambda element: element is not null){% endmacro %}
