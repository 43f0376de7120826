-- The rows on which a model can be measured.
{% from 'learning/macros.sql' import has_no_class %}
select source.*
from {{ table }} as source
where not ({{ has_no_class(target, family) }}){% if weight %} and source.{{ weight | name }} > 0{% endif %}
