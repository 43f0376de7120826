{# The rules as one expression. It has no comment, so that it can be pasted anywhere. #}
{% if predicates %}
case
{% for predicate in predicates %}
    when {{ predicate }} then {{ rules[loop.index0].prediction }}
{% endfor %}
    else {{ rules[-1].prediction }}
end
{% else %}
case when true then {{ rules[-1].prediction }} end
{% endif %}
