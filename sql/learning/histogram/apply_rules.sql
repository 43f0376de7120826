-- Note the first rule that fires on each row.
{% from 'learning/macros.sql' import fires %}
update {{ examples }}
{% if rules %}
set first_rule = case
{% for rule in rules %}
    when {{ fires(rule) if rule.selectors else true }} then {{ loop.index0 }}
{% endfor %}
    else {{ uncovered }}
end
{% else %}
set first_rule = {{ uncovered }}
where first_rule <> {{ uncovered }}
{% endif %}
