-- What is typical of each cluster, the most telling first.
select
    cast(cluster as integer) as cluster,
    cast(predicate as varchar) as predicate,
    cast(share_inside as double) as share_inside,
    cast(share_outside as double) as share_outside,
    cast(description as varchar) as description,
    cast(column_name as varchar) as column_name
from (
    values
    {{ (traits or [[none] * 6]) | map("commas") | each("({})") }}
) as traits (cluster, predicate, share_inside, share_outside, description, column_name)
where cluster is not null
