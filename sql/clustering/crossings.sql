-- Count the rows in a tube through each two centres of a trial, in bins. One centre is at 0, and the other at `bins`.
with measured as (
    select
        points.id,
        points.weight,
        centres.trial,
        centres.cluster,
        centres.size,
        cast(array_distance(points.point, centres.centre) as double) as distance
    from {{ points }} as points
    cross join {{ centres }} as centres
),

-- A point draws its own centre towards itself, which would dig a valley in a small, wide table. This undoes that.
reaches as (
    select
        id,
        weight,
        trial,
        cluster,
        distance * if(distance = min(distance) over (partition by trial, id), size / greatest(size - 1, 1), 1) as reach
    from measured
),

-- A tube is wide enough for most members of both clusters, and a long one is wider still.
tubes as (
    select
        one.trial,
        one.cluster as one_cluster,
        other.cluster as other_cluster,
        pow(array_distance(one.centre, other.centre), 2) as squared_length,
        2 * greatest(one.inertia / one.size, other.inertia / other.size) + squared_length / 8 as squared_radius
    from {{ centres }} as one
    inner join {{ centres }} as other on one.trial = other.trial and one.cluster < other.cluster
    where squared_length > 0
),

crossings as (
    select
        tubes.trial,
        tubes.one_cluster,
        tubes.other_cluster,
        one.weight,
        ((one.reach * one.reach - other.reach * other.reach) / tubes.squared_length + 1) / 2 as way
    from reaches as one
    inner join tubes on one.trial = tubes.trial and one.cluster = tubes.one_cluster
    inner join reaches as other on one.id = other.id and one.trial = other.trial and tubes.other_cluster = other.cluster
    where way >= -1 and way < 2 and one.reach * one.reach - way * way * tubes.squared_length <= tubes.squared_radius
),

binned as (
    select
        trial,
        one_cluster,
        other_cluster,
        cast(floor(way * {{ bins }}) as bigint) as bin,
        cast(sum(weight) as bigint) as row_count
    from crossings
    group by trial, one_cluster, other_cluster, bin
)

select
    trial,
    one_cluster,
    other_cluster,
    map(list(bin), list(row_count)) as row_counts
from binned
group by trial, one_cluster, other_cluster
