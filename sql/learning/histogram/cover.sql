-- Give a new last rule the uncovered rows on which it fires.
{% from 'learning/macros.sql' import and_fires %}
update {{ examples }}
set first_rule = {{ position }}
where first_rule = {{ uncovered }}{{ and_fires(rule) }}
