{# Pieces that several steps share. As in the dialects, the arguments are SQL that a template wrote. #}

{% macro item_key(id, salt) %}{{ dialect.scramble(id ~ " + " ~ salt if salt else id) }}{% endmacro %}

{# An itemset's key is the XOR of its items' keys, so the key of a subset or superset takes one XOR. #}
{% macro toggled(key, id, salt) %}{{ dialect.xor(key, item_key(id, salt)) }}{% endmacro %}

{% macro bit(slot) %}cast(1 as bigint) << ({{ slot|safe }}){% endmacro %}

{# One word of the mask in which only this slot is set. #}
{% macro slot_bit(slot, word) -%}
case when {{ slot|safe }} between {{ word * 63 }} and {{ word * 63 + 62 }} then {{ bit(slot ~ " % 63") }} else 0 end
{%- endmacro %}

{# The same word, from the columns `word` and `bit` of an itemset's last item. #}
{% macro last_bit(table, word, words) -%}
{% if words | length > 1 %}if({{ table|safe }}.word = {{ word }}, {{ table|safe }}.bit, 0){% else %}{{ table|safe }}.bit{% endif %}
{%- endmacro %}

{# Two columns that give a row to each word of a mask: its number, and its bits. #}
{% macro each_word(words, number, bits) -%}
{{ dialect.unnest_numbered(dialect.list_of(words | each("mask_{}")), words | length, number, bits) }}
{%- endmacro %}

{# The word of a table's mask whose number an expression gives. #}
{% macro word_of(table, number, words) -%}
{% if words | length > 1 %}case {{ number|safe }} {{ words | each("when {} then " ~ table ~ ".mask_{}", " ") }} end{% else %}{{ table|safe }}.mask_0{% endif %}
{%- endmacro %}

{# What a trimmed basket weighs as evidence for a pair: less, the more items it holds. It is a whole number, so sums are exact. #}
{% macro evidence(full, prefix="") -%}
cast(ceil({{ full }} / sqrt(greatest(cast(bit_count({{ prefix|safe }}head) as int) + coalesce({{ dialect.length(prefix ~ "tail") }}, 0), 1))) as int)
{%- endmacro %}

{# Columns that each hold every `stride`-th bit of a word, in lanes too wide for their sums to overflow. #}
{% macro lanes(packing, mask, weighted=true) -%}
{{ packing.lane_bits }} as lane_bits, -- {{ ("%#x" | format(packing.lane_bits))|safe }}: the lowest bit of each lane of {{ packing.stride }} bits.
        {%+ for shift in packing.shifts %}
{{ ("weight * " if weighted else "")|safe }}({{ dialect.shifted_right(mask, shift) }} & lane_bits) as lanes_{{ shift }},{{ ("" if loop.last else "\n        ")|safe }}
{%- endfor %}
{%- endmacro %}

{% macro packed_sums(packing) %}{{ dialect.bigints(dialect.list_of(packing.shifts | each("sum(lanes_{})"))) }}{% endmacro %}

{# One slot's count, from the packed sums. #}
{% macro unpacked(packing, sums, slot) -%}
{% set shift %}{{ slot|safe }} % {{ packing.stride }}{% endset %}
{{ dialect.shifted_right(dialect.element(sums, shift ~ " + 1"), "(" ~ slot ~ " - " ~ shift ~ ")") }} & {{ packing.lane_mask }}
{%- endmacro %}

{# A count times one term of a threshold, so that fractions compare exactly. #}
{% macro times(term, count) -%}
{{ dialect.wide(term.value) if term.is_wide else term.value }} * {{ count|safe }}
{%- endmacro %}

{% macro at_least(numerator, denominator, ratio) -%}
{{ times(ratio.denominator, numerator) }} >= {{ times(ratio.numerator, denominator) }}
{%- endmacro %}

{% macro at_most(numerator, denominator, ratio) -%}
{{ times(ratio.denominator, numerator) }} <= {{ times(ratio.numerator, denominator) }}
{%- endmacro %}

{# Division that gives infinity for x / 0, and NULL for 0 / 0. #}
{% macro unbounded(dividend, divisor) -%}
case
        when {{ divisor|safe }} > 0 then cast({{ dividend|safe }} as double) / ({{ divisor|safe }})
        when {{ dividend|safe }} > 0 then cast('infinity' as double)
    end
{%- endmacro %}

{# A WHERE clause of those conditions that are given, or nothing if none is. #}
{% macro where() -%}
{% for condition in varargs | select %}{{ ("where " if loop.first else " and ")|safe }}{{ condition|safe }}{% endfor %}
{%- endmacro %}

{# A WHERE clause for the rows of `itemsets` that have a wanted size and meet all the constraints. #}
{% macro where_wanted(min_size, max_size, required) -%}
{{ where(
    "itemsets.size >= " ~ min_size if min_size > 1,
    "itemsets.size <= " ~ max_size if max_size,
    "itemsets.constraints_met = " ~ required if required,
    *varargs
) }}
{%- endmacro %}

{# The start of a query that gives each row of a table, called `earlier`, the minimum count that its segment has now. #}
{% macro with_min_count(table, segments) -%}
with earlier as (
    select * {{ dialect.all_but("min_count") }}
    from {{ table }}
)

select
    earlier.*,
    segments.min_count
from earlier
inner join {{ segments }} as segments on earlier.segment_id = segments.segment_id
{%- endmacro %}

{% macro union_of(tables, columns) -%}
{% for table in tables %}
{% if ", " in columns %}
    select
        {{ columns | replace(", ", ",\n        ") | safe }}
    from {{ table }}
{%- else %}
    select {{ columns|safe }} from {{ table }}
{%- endif %}{{ ("" if loop.last else "\n    union all\n")|safe }}
{%- endfor %}
{%- endmacro %}
