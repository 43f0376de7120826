-- The result table `cluster_profiles`: the share of the rows that meet each condition, inside its cluster and outside.
with counted as (
    select
        cluster,
        count(*) as size,
        cast([
{% for test in tests %}
            count_if({{ test }}){% if not loop.last %},{% endif +%}
{% endfor %}
        ] as bigint[]) as meeting
    from {{ members }}
    group by cluster
),

traits as (
    select
        unnest(range(1, {{ traits | length + 1 }})) as place,
        unnest(cast({{ traits | map(attribute="cluster") | list }} as integer[])) as cluster,
{% for field in ("predicate", "description", "column_name") %}
        unnest(cast({{ traits | map(attribute=field) | list }} as varchar[])) as {{ field | safe }}{% if not loop.last %},{% endif +%}
{% endfor %}
),

sides as (
    select
        traits.*,
        counted.size,
        coalesce(counted.meeting[traits.place], 0) as meeting,
        counted.cluster = traits.cluster as is_inside
    from traits
    cross join counted
)

select
    cluster,
    predicate,
    sum(meeting) filter (where is_inside) / sum(size) filter (where is_inside) as share_inside,
    sum(meeting) filter (where not is_inside) / sum(size) filter (where not is_inside) as share_outside,
    description,
    column_name
from sides
group by cluster, predicate, description, column_name
order by cluster asc, share_inside - share_outside desc, predicate asc
