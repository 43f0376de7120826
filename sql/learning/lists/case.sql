{# The rules as one expression. It has no comment, so that it can be pasted anywhere. #}
{% if predicates %}
case
{% for predicate in predicates %}
    when {{ predicate }} then {{ answers[loop.index0] }}
{% endfor %}
    else {{ answers[-1] }}
end
{% else %}
case when true then {{ answers[-1] }} end
{% endif %}
