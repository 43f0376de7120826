-- The source.
select *
{% if path.endswith(".parquet") %}
from read_parquet({{ path }})
{% else %}
from read_csv({{ path }}, header = true, auto_type_candidates = ['bigint', 'double', 'date'], sample_size = -1)
{% endif %}
where {{ where }}
