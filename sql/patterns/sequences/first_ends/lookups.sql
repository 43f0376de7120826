-- Each event, once for each block of {{ block }} steps from which it may be its item's next.
with spans as (
    select
        *,
        {{ dialect.divide_whole("-step", block) }} as last_block,
        {{ dialect.divide_whole("-greatest(previous, min(step) over (partition by sequence_id))", block) }} as first_block
    from {{ events }}
)

select
    * {{ dialect.all_but("first_block, last_block") }},
    {{ dialect.unnest(dialect.counting("last_block", "first_block - last_block + 1")) }} as block
from spans
