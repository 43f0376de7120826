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
first_rule {% if scope.decided_there %}={% else %}>={% endif %} {{ scope.start }}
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

{# A number in whole steps, so that no order of rows can change a sum of such numbers. #}
{% macro rounded(number, weights) %}round(cast({{ number|safe }} as double) * {{ weights.steps }}) / {{ weights.steps }}{% endmacro %}

{# The rows of evidence that a source's row counts for. #}
{% macro weight_of(weights) -%}
{% if not weights.column %}1
{%- elif weights.are_counts %}cast(source.{{ weights.column | name }} as double)
{%- else %}ceil(source.{{ weights.column | name }} * {{ weights.scale * weights.steps }}) / {{ weights.steps }}
{%- endif %}
{%- endmacro %}

{% macro label_of(classes) -%}
{% set type = classes.type | lower | safe %}
list_position(cast({{ classes.values }} as {{ type }}[]), cast(source.{{ classes.column | name }} as {{ type }})) - 1
{%- endmacro %}

{% macro standardised(amounts) %}(cast(source.{{ amounts.column | name }} as double) - {{ amounts.mean }}) / {{ amounts.deviation }}{% endmacro %}

{# What an example adds to the two sides of a histogram. `Scope.sums` explains the choices. #}
{% macro sides(scope, weights) -%}
{% if scope.sums == 'residuals' %}gradient as positive,
        curvature - gradient as negative
{%- elif scope.sums == 'spread' %}table_rows as positive,
        square as negative
{%- elif weights.column %}if(label = {{ scope.label }}, weight, 0) as positive,
        if(label = {{ scope.label }}, 0, weight) as negative
{%- else %}label = {{ scope.label }} as positive
{%- endif %}
{%- endmacro %}

{% macro side_totals(scope, weights) -%}
{% if scope.sums == 'classes' and not weights.column %}count(*) filter (where positive) as positives,
    count(*) filter (where not positive) as negatives
{%- else %}sum(positive) as positives,
    sum(negative) as negatives
{%- endif %}
{%- endmacro %}

{# How many of the table's rows an example stands for, given that number for each label. #}
{% macro stands_for(one_in) -%}
{% if one_in | unique | list | length == 1 %}{{ one_in[0] }}{% else %}list_extract({{ one_in }}, label + 1){% endif %}
{%- endmacro %}

{# The outcome that a row's points predict, and how fast it changes with them. #}
{% macro expected(is_amount) %}{% if is_amount %}points{% else %}1 / (1 + exp(-points)){% endif %}{% endmacro %}

{% macro curvature(is_amount) %}{% if is_amount %}1{% else %}1 / (2 + exp(points) + exp(-points)){% endif %}{% endmacro %}

{# A source's columns under their names among the predictions. Without names, all of them as they are. #}
{% macro source_columns(columns) -%}
{% for column in columns or () %}source.{{ column | name }}{% if columns[column] != column %} as {{ columns[column] | name }}{% endif %},{% if not loop.last +%}
        {%+ endif %}{% else %}source.*,{% endfor %}
{%- endmacro %}

{% macro decided_columns(columns) -%}
{% for column in columns or () %}decided.{{ columns[column] | name }},{% if not loop.last +%}
    {%+ endif %}{% else %}decided.*,{% endfor %}
{%- endmacro %}

{# A rule's conditions as the result tables store them. #}
{% macro condition_rows(rule) -%}
[
{% for condition in rule.conditions %}
                row({{ condition.column }}, {{ condition.operator }}, cast({{ condition.values }} as varchar[]), {{ condition.type }}){% if not loop.last %},{% endif +%}
{% endfor %}
            ]
{%- endmacro %}

{% macro typed_conditions() -%}
cast(conditions as struct("column" varchar, "operator" varchar, "values" varchar[], "type" varchar)[])
{%- endmacro %}
