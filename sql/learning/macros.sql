{# Tests on the coded examples, and the expressions that several steps share. #}

{% macro test(selector) -%}
{% if selector.missing %}code_{{ selector.column }} is null
{%- elif selector.only %}{{ listed(selector.column, selector.only) }}
{%- elif selector.without %}not {{ listed(selector.column, selector.without) }}
{%- elif selector.low and selector.high %}code_{{ selector.column }} between {{ selector.low }} and {{ selector.high }}
{%- elif selector.low %}code_{{ selector.column }} >= {{ selector.low }}
{%- elif selector.high %}code_{{ selector.column }} <= {{ selector.high }}
{%- else %}code_{{ selector.column }} is not null
{%- endif %}
{%- endmacro %}

{% macro listed(column, codes) -%}
{% if codes | length == 1 %}code_{{ column }} = {{ codes[0] }}
{%- else %}code_{{ column }} in ({{ codes | commas }})
{%- endif %}
{%- endmacro %}

{% macro fires(rule) -%}
{% for selector in rule.selectors %}{{ test(selector) }}{% if not loop.last %} and {% endif %}{% endfor %}
{%- endmacro %}

{# The same, to follow another condition. A rule with no test adds nothing. #}
{% macro and_fires(rule) %}{% if rule.selectors %} and {{ fires(rule) }}{% endif %}{% endmacro %}

{% macro within(scope) -%}
first_rule >= {{ scope.start }}
{%- if scope.decisive %} and (label = {{ scope.label }}) <> (label = fallback){% endif %}
{% for rule in scope.set_aside %} and (label = {{ scope.label }}{{ and_fires(rule) }}) is not true{% endfor %}
{%- endmacro %}

{# A number or date as a number that Python can hold. #}
{% macro on_axis(feature) -%}
{% if feature.family == 'date' %}case when isfinite(source.{{ feature.name | name }}) then source.{{ feature.name | name }} - date '1970-01-01' end
{%- elif feature.kind == 'date' %}epoch_us(source.{{ feature.name | name }})
{%- else %}source.{{ feature.name | name }}
{%- endif %}
{%- endmacro %}

{# The same, with an infinite date beyond all the others. #}
{% macro in_order(feature) -%}
{% if feature.kind == 'date' and feature.family != 'time' %}
{% set column %}source.{{ feature.name | name }}{% endset %}
case {{ column }} when 'infinity' then {{ 2 ** 62 }} when '-infinity' then {{ -(2 ** 62) }} else {{ on_axis(feature) }} end
{%- else %}{{ on_axis(feature) }}
{%- endif %}
{%- endmacro %}

{# A category as the text that its conditions store. #}
{% macro as_text(feature) -%}
{% if feature.family == 'float' %}cast(cast(source.{{ feature.name | name }} as double) as varchar)
{%- else %}cast(source.{{ feature.name | name }} as varchar)
{%- endif %}
{%- endmacro %}

{# A value of each feature. Unnesting this list in the SELECT that builds it would be slow on a wide table. #}
{% macro list_of(features, value_of) -%}
[
{% for feature in features %}
            {{ value_of(feature) }}{% if not loop.last %},{% endif +%}
{% endfor %}
        ]
{%- endmacro %}

{% macro has_no_class(target, family) -%}
{% if family == 'text' %}coalesce(trim(cast(source.{{ target | name }} as varchar)), '') = ''
{%- elif family in ('float', 'double') %}coalesce(isnan(source.{{ target | name }}), true)
{%- else %}source.{{ target | name }} is null
{%- endif %}
{%- endmacro %}

{% macro row_hash(columns) -%}
hash({% for column in columns %}source.{{ column | name }}{% if not loop.last %}, {% endif %}{% endfor %})
{%- endmacro %}

{# The position of the first rule that fires. #}
{% macro rule_position(predicates) -%}
{% if predicates %}
case
{% for predicate in predicates %}
            when {{ predicate }} then {{ loop.index }}
{% endfor %}
            else {{ predicates | length + 1 }}
        end
{%- else %}1{% endif %}
{%- endmacro %}
