{# What Spark spells in its own way. duckdb.sql says what each macro is for. #}

{% macro unnest(list) %}explode({{ list|safe }}){% endmacro %}

{% macro unnest_numbered(list, length, place, element) %}posexplode({{ list|safe }}) as ({{ place|safe }}, {{ element|safe }}){% endmacro %}

{% macro all_but(columns) %}except ({{ columns|safe }}){% endmacro %}

{% macro xor(left, right) %}({{ left|safe }} ^ {{ right|safe }}){% endmacro %}

{# After the word `array`, Spark's parser takes >> for the end of a type. #}
{% macro shifted_right(number, bits) %}shiftright({{ number|safe }}, {{ bits|safe }}){% endmacro %}

{% macro divide_whole(dividend, divisor) %}{{ dividend|safe }} div {{ divisor|safe }}{% endmacro %}

{% macro wide(number) %}cast({{ number|safe }} as decimal(38, 0)){% endmacro %}

{% macro remainder(number, divisor) %}{{ number|safe }} % {{ divisor|safe }}{% endmacro %}

{% macro scramble(number) %}shiftrightunsigned(xxhash64({{ number|safe }}), 1){% endmacro %}

{# Spark has no lgamma. Past 20!, Stirling's series is exact to the last digit of a double. #}
{% macro log_factorial(number) -%}
{% set n %}cast({{ number|safe }} as double){% endset %}
if({{ n }} <= 20, ln(factorial(cast({{ n }} as int))), {{ n }} * ln({{ n }}) - {{ n }} + ln(2 * pi() * {{ n }}) / 2 + 1 / (12 * {{ n }}) - 1 / (360 * pow({{ n }}, 3)) + 1 / (1260 * pow({{ n }}, 5)) - 1 / (1680 * pow({{ n }}, 7)))
{%- endmacro %}

{% macro row_id(table) %}monotonically_increasing_id(){% endmacro %}

{% macro row_number() %}monotonically_increasing_id(){% endmacro %}

{% macro any_numbering() %}monotonically_increasing_id(){% endmacro %}

{% macro kept_together(column) %}sort by {{ column|safe }}{% endmacro %}

{% macro list_of(values) %}array({{ values|safe }}){% endmacro %}

{% macro record(fields) %}named_struct({% for name, value in fields.items() %}{{ name }}, {{ value }}{% if not loop.last %}, {% endif %}{% endfor %}){% endmacro %}

{% macro collect(value) %}collect_list({{ value|safe }}){% endmacro %}

{% macro collect_in_order(value, order) %}sort_array(collect_list(struct({{ order|safe }} as place, {{ value|safe }} as value))).value{% endmacro %}

{% macro length(list) %}array_size({{ list|safe }}){% endmacro %}

{% macro element(list, position) %}try_element_at({{ list|safe }}, cast({{ position|safe }} as int)){% endmacro %}

{% macro elements(list, positions) %}transform({{ positions|safe }}, place -> element_at({{ list|safe }}, place)){% endmacro %}

{% macro append(list, value) %}array_append({{ list|safe }}, {{ value|safe }}){% endmacro %}

{% macro distinct(list) %}array_distinct({{ list|safe }}){% endmacro %}

{% macro emptied(list) %}slice({{ list|safe }}, 1, 0){% endmacro %}

{% macro holds_all(list, values) %}array_size(array_except({{ values|safe }}, {{ list|safe }})) = 0{% endmacro %}

{% macro sorted(list) %}sort_array({{ list|safe }}){% endmacro %}

{% macro overlap(left, right) %}arrays_overlap({{ left|safe }}, {{ right|safe }}){% endmacro %}

{% macro bigints(list) %}{{ list|safe }}{% endmacro %}

{% macro texts(list) %}cast({{ list|safe }} as array<string>){% endmacro %}

{% macro joined(list, separator) %}array_join({{ list|safe }}, {{ separator|safe }}){% endmacro %}

{% macro distinct_below(list, bound, is_short) %}filter(array_distinct({{ list|safe }}), code -> code < {{ bound|safe }}){% endmacro %}

{% macro counting(first, count) %}sequence({{ first|safe }}, {{ first|safe }} + {{ count|safe }} - 1){% endmacro %}

{% macro unnest_in_order(list, place, element) %}posexplode({{ list|safe }}) as ({{ place|safe }}, {{ element|safe }}){% endmacro %}

{% macro concatenated(first, second) %}concat({{ first|safe }}, {{ second|safe }}){% endmacro %}

{% macro holds(list, value) %}array_contains({{ list|safe }}, {{ value|safe }}){% endmacro %}

{% macro no_codes() %}cast(null as array<int>){% endmacro %}

{% macro stripped(text, characters) %}btrim({{ text|safe }}, {{ characters|safe }}){% endmacro %}

{# Spark has no function for this, but ships with ICU. It allows such a call in no join condition. #}
{% macro composed(text) -%}
if({{ text|safe }} rlike '[^ -~]', reflect('com.ibm.icu.text.Normalizer', 'compose', {{ text|safe }}, false), {{ text|safe }})
{%- endmacro %}

{% macro first_group() %}'$1'{% endmacro %}

{% macro nearest_whole(number) %}cast(rint({{ number|safe }}) as bigint){% endmacro %}

{% macro microseconds(moment, family) -%}
{% if family == 'timestamptz' %}unix_micros({{ moment|safe }})
{%- elif family == 'time' %}time_diff('microsecond', time '00:00:00', {{ moment|safe }})
{%- else %}unix_micros({{ from_utc(moment) }})
{%- endif %}
{%- endmacro %}

{% macro vector(numbers) %}cast(array({{ numbers|safe }}) as array<double>){% endmacro %}

{% macro distance(one, other) -%}
sqrt(aggregate(zip_with({{ one|safe }}, {{ other|safe }}, (x, y) -> (x - y) * (x - y)), 0e0, (total, square) -> total + square))
{%- endmacro %}

{% macro let(name, value, expression) %}transform(array({{ value|safe }}), {{ name|safe }} -> {{ expression|safe }})[0]{% endmacro %}

{% macro json(text) %}{{ text|safe }}{% endmacro %}

{% macro fail(message) %}raise_error({{ message|safe }}){% endmacro %}

{% macro text_type() %}string{% endmacro %}

{# A cast would go by the session's time zone, which is the caller's to set. #}
{% macro in_utc(instant) %}timestampadd(microsecond, unix_micros({{ instant|safe }}), timestamp_ntz '1970-01-01'){% endmacro %}

{% macro from_utc(time) %}timestamp_micros(timestampdiff(microsecond, timestamp_ntz '1970-01-01', cast({{ time|safe }} as timestamp_ntz))){% endmacro %}

{% macro weekday(date) %}date_format({{ date|safe }}, 'EEEE'){% endmacro %}

{% macro double_type() %}double{% endmacro %}

{% macro list_without_nulls(values) %}array_compact(array(
{{ values|safe }})){% endmacro %}
