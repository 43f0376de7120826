{# CTEs with each item of each basket as an anchor, beside the basket's head items that are more frequent than it. #}
{% import "association/macros.sql" as macros %}
head_bits as (
    select
        cast(places.place as int) as rank,
        {{ macros.bit("cast(places.place as int)") }} as bit
    from range({{ baskets.head_items }}) as places (place)
),

head_occurrences as (
    select
        {% for column in baskets.carried %}
        heads.{{ column }},
        {% endfor %}
        heads.first_code + head_bits.rank as anchor,
        heads.head & (head_bits.bit - 1) as mask_0,
        heads.weight
    from {{ baskets.heads }} as heads
    cross join head_bits
    where heads.head & head_bits.bit <> 0
),

tail_occurrences as (
    select
        {% for column in baskets.carried %}
        {{ column }},
        {% endfor %}
        {{ dialect.unnest("tail") }} as anchor,
        head as mask_0,
        1 as weight
    from {{ baskets.rows }}
)
