-- The source, read in place.
select *
from
    read_parquet(
        {{ files }},
{% if codes %}
        hive_types = { {%- for key in codes %} {{ key }}: 'varchar'{% if not loop.last %},{% endif %}{% endfor %} },
{% endif %}
        hive_partitioning = {{ partitioned }}
    )
