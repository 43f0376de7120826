-- The result table `cluster_axes`: how a row is placed on each axis, and where the centres lie on it.
select
    unnest(range(1, {{ axes | length + 1 }})) as position,
{% for field, type in (("column", "varchar"), ("type", "varchar"), ("value", "varchar"), ("knee", "double"), ("mean", "double"), ("deviation", "double"), ("centres", "integer[]")) %}
    unnest(cast({{ axes | map(attribute=field) | list }} as {{ type | safe }}[])) as {{ field | replace("column", "column_name") | safe }}{% if not loop.last %},{% endif +%}
{% endfor %}
