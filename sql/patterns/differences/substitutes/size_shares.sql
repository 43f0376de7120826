{% set heads, rows = "sized_heads"|safe, "sized"|safe %}
-- Class the baskets by size, which from 16 items on goes in steps of a tenth. Find each item's share of each class.
-- `freedom` is the variance that the size would have, if items were bought with no regard to each other.
with measured as (
    select
        *,
        cast(bit_count(head) as int) + coalesce({{ dialect.length("tail") }}, 0) as size
    from {{ baskets.rows }}
),

sized as (
    select
        first_code,
        head,
        tail,
        if(size < 16, size, 16 + cast(floor(10 * ln(size / 16)) as int)) as size_class
    from measured
),

sized_heads as (
    select
        first_code,
        head,
        size_class,
        count(*) as weight
    from sized
    group by first_code, head, size_class
),

{% include "patterns/coding/occurrences.sql" %},

counted as (
    select
        first_code,
        size_class,
        anchor,
        cast(sum(weight) as bigint) as count
    from head_occurrences
    group by first_code, size_class, anchor
    {% if baskets.has_tails %}
    union all
    select
        first_code,
        size_class,
        anchor,
        count(*) as count
    from tail_occurrences
    group by first_code, size_class, anchor
    {% endif %}
),

classes as (
    select
        first_code,
        size_class,
        cast(sum(weight) as bigint) as baskets
    from sized_heads
    group by first_code, size_class
)

select
    counted.anchor as code,
    counted.size_class,
    counted.count,
    classes.baskets,
    counted.count / classes.baskets as share,
    sum(counted.count * (classes.baskets - counted.count)) over (partition by counted.first_code, counted.size_class) / classes.baskets / classes.baskets as freedom
from counted
inner join classes on counted.first_code = classes.first_code and counted.size_class = classes.size_class
