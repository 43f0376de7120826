{# CTEs with a row for each item of each basket, as an anchor. `heads` and `rows` name the tables to read. #}
{% import "patterns/macros.sql" as macros %}
head_bits as (
    select
        cast(slots.slot as int) as local_code,
        {{ macros.bit("cast(slots.slot as int)") }} as bit
    from range({{ baskets.head_items }}) as slots (slot)
),

head_occurrences as (
    select
        heads.*,
        head_bits.bit,
        heads.first_code + head_bits.local_code as anchor
    from {{ heads }} as heads
    cross join head_bits
    where heads.head & head_bits.bit <> 0
{% if baskets.has_tails %}
),

tail_occurrences as (
    select
        *,
        {{ dialect.unnest("tail") }} as anchor
    from {{ rows }}
{% endif %}
)
