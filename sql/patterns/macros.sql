{# Pieces that several steps share. As in the dialects, the arguments are SQL that a template wrote. #}

{% macro item_key(id, salt) %}{{ dialect.scramble(id ~ " + " ~ salt if salt else id) }}{% endmacro %}

{# An itemset's key is the XOR of its items' keys, so the key of a subset or superset takes one XOR. #}
{% macro toggled(key, id, salt) %}{{ dialect.xor(key, item_key(id, salt)) }}{% endmacro %}

{% macro bit(position) %}cast(1 as bigint) << ({{ position|safe }}){% endmacro %}

{# One word of the mask in which only this slot is set. #}
{% macro slot_bit(slot, word) -%}
case when {{ slot|safe }} between {{ word * 63 }} and {{ word * 63 + 62 }} then {{ bit(slot ~ " % 63") }} else 0 end
{%- endmacro %}

{# The same, from the columns `word` and `bit` of an itemset's last item. #}
{% macro last_bit(table, word, words) -%}
{% if words | length > 1 %}if({{ table|safe }}.word = {{ word }}, {{ table|safe }}.bit, 0){% else %}{{ table|safe }}.bit{% endif %}
{%- endmacro %}

{# Two columns that give a row to each word of a mask: its number, and its bits. #}
{% macro each_word(words, number, bits) -%}
{% if words | length > 1 %}{{ dialect.unnest_numbered(dialect.list_of(words | each("mask_{}")), words | length, number, bits) }}
{%- else %}0 as {{ number|safe }},
        mask_0 as {{ bits|safe }}
{%- endif %}
{%- endmacro %}

{# The word of a table's mask whose number an expression gives. #}
{% macro word_of(table, number, words) -%}
{% if words | length > 1 %}case {{ number|safe }} {{ words | each("when {} then " ~ table ~ ".mask_{}", " ") }} end{% else %}{{ table|safe }}.mask_0{% endif %}
{%- endmacro %}

{# Columns that each hold every `stride`-th bit of a word, in lanes too wide for their sums to overflow. #}
{% macro lanes(packing, mask, weighted=true) -%}
{% for shift in packing.shifts %}
{{ ("weight * " if weighted else "")|safe }}({{ dialect.shifted_right(mask, shift) }} & {{ packing.lanes }}) as lanes_{{ shift }},{{ ("" if loop.last else "\n        ")|safe }}
{%- endfor %}
{%- endmacro %}

{% macro packed_sums(packing) %}{{ dialect.bigints(dialect.list_of(packing.shifts | each("sum(lanes_{})"))) }}{% endmacro %}

{# One bit's count, from the packed sums. #}
{% macro unpacked(packing, sums, place) -%}
{% set shift %}{{ place|safe }} % {{ packing.stride }}{% endset %}
{{ dialect.shifted_right(dialect.element(sums, shift ~ " + 1"), "(" ~ place ~ " - " ~ shift ~ ")") }} & {{ packing.lane }}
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
