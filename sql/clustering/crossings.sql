-- Count the rows in a tube through each two centres of a trial, in bins. One centre is at 0, and the other at `bins`.
with numbered as (
    select
        *,
        row_number() over (partition by trial order by cluster) as place
    from {{ centres }}
),

trials as (
    select
        trial,
        list(cast(centre as double[]) order by place) as centres,
        list(size / greatest(size - 1, 1) order by place) as stretches
    from numbered
    group by trial
),

measured as (
    select
        trials.trial,
        trials.stretches,
        cast(points.weight as bigint) as weight,
        cast(points.point as double[]) as coordinates,
        list_transform(trials.centres, lambda centre: list_distance(coordinates, centre)) as distances,
        list_position(distances, list_min(distances)) as own
    from {{ points }} as points
    cross join trials
),

-- A point draws its own centre towards itself, which would dig a valley in a small, wide table. This undoes that.
squared as materialized (
    select
        trial,
        weight,
        list_transform(distances, lambda distance, place: pow(distance * if(place = own, stretches[own], 1), 2)) as squares
    from measured
),

-- A tube is wide enough for most members of both clusters, and a long one is wider still.
tubes as (
    select
        one.trial,
        one.cluster as one_cluster,
        other.cluster as other_cluster,
        one.place as one_place,
        other.place as other_place,
        pow(array_distance(one.centre, other.centre), 2) as squared_length,
        2 * greatest(one.inertia / one.size, other.inertia / other.size) + squared_length / 8 as squared_radius
    from numbered as one
    inner join numbered as other on one.trial = other.trial and one.place < other.place
    where squared_length > 0
),

crossings as (
    select
        tubes.*,
        squared.weight,
        squared.squares[tubes.one_place] as square,
        ((square - squared.squares[tubes.other_place]) / tubes.squared_length + 1) / 2 as way
    from squared
    inner join tubes on squared.trial = tubes.trial
),

binned as (
    select
        trial,
        one_cluster,
        other_cluster,
        cast(floor(way * {{ bins }}) as bigint) as bin,
        cast(sum(weight) as bigint) as row_count
    from crossings
    where way >= -1 and way < 2 and square - way * way * squared_length <= squared_radius
    group by trial, one_cluster, other_cluster, bin
)

select
    trial,
    one_cluster,
    other_cluster,
    map(list(bin), list(row_count)) as row_counts
from binned
group by trial, one_cluster, other_cluster
