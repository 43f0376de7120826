-- Draw points by their weight, as the starting centres of one trial.
{% from 'clustering/macros.sql' import uniform %}
select
    0 as trial,
    row_number() over (order by -ln({{ uniform("id" | safe, salt) }}) / weight, id) - 1 as cluster,
    point as centre
from {{ points }}
qualify cluster < {{ k }}
