{# Expressions that the input steps share. `value` is a quoted name or an expression, and `kind` is its type. #}
{% from "sources/text.sql" import blanks, trimmed %}

{# An item, but for trimming. #}
{% macro item(value, kind) -%}
{% if kind.is_text and kind != "VARCHAR" %}cast({{ value }} as varchar)
{%- elif kind.is_floating %}nullif({{ value }}, 'nan')
{%- else %}{{ value }}
{%- endif %}
{%- endmacro %}

{# The same, trimmed, and null when blank. #}
{% macro cleaned(value, kind) -%}
{% if kind.is_text %}{{ trimmed(item(value, kind)) }}
{%- else %}{{ item(value, kind) }}
{%- endif %}
{%- endmacro %}

{# A key is cleaned on every line of every scan, so with the least work. #}
{% macro key(value, kind) -%}
{% set raw = item(value, kind) %}
{% if kind.is_text %}if({{ raw }} < '!' or {{ raw }} like '% ', nullif({{ dialect.stripped(raw, blanks()) }}, ''), {{ raw }})
{%- else %}{{ raw }}
{%- endif %}
{%- endmacro %}

{# As text, in which the number 12 is the same whatever its type. Adding 0 turns -0 into 0. #}
{% macro spelled(value, kind) -%}
{% if kind.is_floating or kind.family == "decimal" -%}
regexp_replace(cast({{ item(value, kind) }} + 0 as string), '[.]0*$|([.][0-9]*[1-9])0+$', {{ dialect.first_group() }})
{%- else %}cast({{ value }} as string)
{%- endif %}
{%- endmacro %}

{# The same, for a value that has not been cleaned. #}
{% macro text(value, kind) -%}
{{ cleaned(value, kind) if kind.is_text else spelled(value, kind) }}
{%- endmacro %}

{# East Asian keyboards type letters and digits in a wide form of their own. Looking first is quicker than translating all. #}
{% macro narrowed(text) -%}
{% set wide, narrow = "ＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺ０１２３４５６７８９．，－　", "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,- " %}
if(regexp_extract({{ text|safe }}, '[　．，－０-９Ａ-Ｚ]', 0) = '', {{ text|safe }}, translate({{ text|safe }}, {{ wide }}, {{ narrow }}))
{%- endmacro %}

{# A name without what hands vary: letter case, wide letters and a last full stop. Capitals give Greek's two sigmas one form. #}
{% macro folded(text) -%}
{% set capitals %}upper({{ text|safe }}){% endset %}
regexp_replace(lower({{ narrowed(capitals) }}), '[.]$', '')
{%- endmacro %}

{# In a code such as aB3x, a capital follows a small letter and starts no word. #}
{% macro is_code(text) -%}
{{ text|safe }} not like '% %' and regexp_extract({{ text|safe }}, '[a-z][0-9]*[A-Z][a-z]?([^a-z]|$)', 0) <> ''
{%- endmacro %}

{# An aggregate over different names. Among random codes, a third or more mix their cases as no word does. #}
{% macro case_matters(text) -%}
max(length({{ text|safe }})) = 1 or 5 * count_if({{ is_code(text) }}) > count({{ text|safe }})
{%- endmacro %}

{# `words` are in lower case. Most cells are too long to need a closer look. #}
{% macro is_one_of(value, words) -%}
{% set text %}cast({{ value }} as string){% endset %}
if(length({{ text }}) <= {{ words | map("length") | max + 4 }}, lower(trim({{ text }})) in ({{ words | commas }}), false)
{%- endmacro %}

{# Text without what file formats disagree on: padding, the case of true and false, `.0`, and a time of midnight. #}
{% macro loose(text) -%}
{% set bare %}regexp_replace(regexp_replace(trim({{ text|safe }}), '[ T]00:00:00$', ''), '((^|=)-?[0-9]+)[.]0+$', {{ dialect.first_group() }}){% endset %}
if(regexp_replace(lower({{ bare }}), '.*=', '') in ('true', 'false'), lower({{ bare }}), {{ bare }})
{%- endmacro %}

{# A float goes by way of its text, or 0.1 would become 0.10000000149. #}
{% macro widened(value, kind) -%}
{% if kind == "FLOAT" %}nullif(cast(cast({{ value }} as string) as double), 'nan')
{%- else %}{{ item(value, kind) }}
{%- endif %}
{%- endmacro %}

{# A quantity may be text, as where a whole frame was read as strings. #}
{% macro as_quantity(value, kind) -%}
{% if kind.is_text %}try_cast(replace(cast({{ value }} as string), ',', '.') as double){% else %}{{ widened(value, kind) }}{% endif %}
{%- endmacro %}

{# Where a number or a date lies, as a double. #}
{% macro position(value, kind) -%}
{% if kind.is_date %}epoch({{ value }}){% else %}cast({{ widened(value, kind) }} as double){% endif %}
{%- endmacro %}

{# `keys` maps each key column to its type. With none, the row's number is the key. #}
{% macro basket(keys) -%}
{% if not keys %}{{ dialect.row_number() }}
{%- elif keys | length == 1 %}{{ key(keys | first | name, keys.values() | first) }}
{%- else -%}
{% set parts = {} %}
{% for column, kind in keys.items() %}{% set _ = parts.update({column: key(column | name, kind)}) %}{% endfor %}
if({{ parts.values() | each("{} is null", " or ") }}, null, {{ dialect.record(parts) }})
{%- endif %}
{%- endmacro %}

{# The columns that tell one basket from another, and when it was bought. #}
{% macro identity(keys, by, time) -%}
{% if by %}{{ key(by.sql, by.kind) }} as segment,
    {%+ endif %}{% if time %}{{ time.sql }} as time,
    {%+ endif %}{{ basket(keys) }} as basket
{%- endmacro %}

{# The columns that `identity` makes. #}
{% macro identity_columns(by, time) -%}
{% if by %}segment,
    {%+ endif %}{% if time %}time,
    {%+ endif %}basket
{%- endmacro %}

{# The CTE `cells`, a row for each cell, which a call block may convert. Building the list inside unnest takes quadratic time. #}
{% macro cells(source, columns, rows=none) -%}
examined as (
    select [{% for column in columns %}{{ caller(column) if caller is defined else column | name }}{% if not loop.last %}, {% endif %}{% endfor %}] as row_cells
    from {{ source }}
{% if rows %}
    limit {{ rows }}
{% endif %}
),

cells as (
    select
        unnest(range({{ columns | length }})) as place,
        unnest(row_cells) as cell
    from examined
)
{%- endmacro %}

{# A flag, read as a word and as a number. #}
{% macro word(value) -%}
lower(trim(cast({{ value }} as varchar)))
{%- endmacro %}

{% macro amount(value) -%}
nullif(try_cast(replace(cast({{ value }} as varchar), ',', '.') as double), 'nan')
{%- endmacro %}

{% macro unit_pattern() -%}
'\pZ?(R?[$]|[€£¥₹%])\pZ?|^(USD|EUR|GBP|CHF)\pZ|\pZ[A-Za-z°µ]{1,6}$'
{%- endmacro %}

{# Accounts write a negative number in brackets, or with the sign last. #}
{% macro without_unit(value) -%}
regexp_replace(replace(regexp_replace({{ narrowed(value) }}, {{ unit_pattern() }}, ''), '−', '-'), '^\(([\d.,]+)\)$|^([\d.,]+)-$', '-\1\2')
{%- endmacro %}

{# The first group is the end of a time of day; the second is its offset from UTC, then that offset's sign, hours and minutes. #}
{% macro offset_pattern() -%}
'(?i)(:\d\d(?:\.\d+)?(?: ?[ap]m)?) ?(z|utc|gmt|(?:utc|gmt)?([-+])(\d\d?):?(\d\d)?)$'
{%- endmacro %}

{# The instant that a written time stands for. A time with no offset is in UTC. #}
{% macro instant(written, formats) -%}
{% set parts %}regexp_extract({{ written }}, {{ offset_pattern() }}, ['time', 'zone', 'sign', 'hours', 'minutes']){% endset %}
{% set minutes %}60 * coalesce(try_cast({{ parts }}.hours as bigint), 0) + coalesce(try_cast({{ parts }}.minutes as bigint), 0){% endset %}
make_timestamptz(epoch_us({{ moment(written, formats) }}) - if({{ parts }}.sign = '-', -60000000, 60000000) * ({{ minutes }}))
{%- endmacro %}

{# A date, with its time as written. One that starts with its year is left to the cast, but that takes PM for a zone. #}
{% macro moment(value, formats) -%}
case
        when not regexp_matches({{ value }}, '^\d{4}[-./]') then {{ day(value, formats) }} + {{ clock(value) }}
        when regexp_matches({{ value }}, '(?i)\d ?[ap]\.?m\b') then {{ day(value, ["%Y %m %d"]) }} + {{ clock(value) }}
        else try_cast(regexp_replace({{ value }}, '^(\d+)\.(\d+)\.', '\1-\2-') as timestamp)
    end
{%- endmacro %}

{% macro day(value, formats) -%}
cast(try_strptime(translate(if(contains({{ value }}, ':'), regexp_replace({{ value }}, ' \d\d?:.*', ''), {{ value }}), ',./-', '    '), {{ formats }}) as date)
{%- endmacro %}

{% macro clock(value) -%}
if(contains({{ value }}, ':'), cast(try_strptime(regexp_extract(regexp_replace({{ value }}, {{ offset_pattern() }}, '\1'), '\d\d?:.*'), ['%H:%M', '%H:%M:%S', '%I:%M %p', '%I:%M:%S %p', '%H:%M:%S.%f', '%I:%M:%S.%f %p', '%I:%M%p', '%I:%M:%S%p']) as time), time '00:00')
{%- endmacro %}
