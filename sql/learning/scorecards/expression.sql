{# One of a scorecard's outputs as an expression. It has no comment, so that it can be pasted anywhere. #}
{% from 'learning/scorecards/macros.sql' import prediction, probability, reasons, total %}
{% if output == 'rule' %}{{ reasons(card, predicates) }}
{% elif output == 'probability' %}{{ probability(total(card, predicates)) }}
{% else %}{{ prediction(card, total(card, predicates)) }}
{% endif %}
