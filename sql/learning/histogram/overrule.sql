-- Let a rule decide the rows on which it fires, ahead of the rules after it.
{% from 'learning/macros.sql' import and_fires %}
update {{ examples }}
set fallback = {{ rule.label }}
where fallback <> {{ rule.label }}{{ and_fires(rule) }}
