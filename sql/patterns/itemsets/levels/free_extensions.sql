-- Adding an item to a parent loses some of its baskets. Items whose losses together leave it frequent
-- can be added in any combination, which proves that many itemsets without counting them.
with losses as (
    select
        level.parent,
        parents.count - level.min_count as slack,
        sum(parents.count - level.count) over (
            partition by level.parent order by level.count desc rows between unbounded preceding and current row
        ) as loss
    from {{ level }} as level
    inner join {{ parents }} as parents on level.parent = parents.key
    {% if ancestors %}
    -- A group does not combine with its own items.
    where level.id not in (
        select items.id
        from {{ items }} as items
        inner join {{ ancestors }} as ancestors on items.item = ancestors.ancestor
    )
    {% endif %}
),

free_counts as (
    select count(*) as free_items
    from losses
    where loss <= slack
    group by parent
)

select
    free_items,
    count(*) as parents
from free_counts
group by free_items
