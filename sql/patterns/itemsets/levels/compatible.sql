{% import "patterns/macros.sql" as macros %}
-- Prepare the pairs for longer itemsets. Each gets its slot as a bit in a word, and the mask of the lower slots
-- whose items make a frequent pair with its partner.
with with_bits as (
    select
        *,
        cast({{ dialect.divide_whole("slot", 63) }} as int) as word,
        {{ macros.bit("slot % 63") }} as bit
    from {{ slots }}
),

compatible as (
    select
        {% for word in words %}
        bit_or({{ macros.last_bit("lower_pairs", word, words) }}) as compatible_{{ word }},
        {% endfor %}
        higher_pairs.key
    from {{ slots }} as higher_pairs
    inner join with_bits as lower_pairs
        on higher_pairs.anchor = lower_pairs.anchor and higher_pairs.slot > lower_pairs.slot
    inner join {{ slots }} as partner_pairs
        on {{ dialect.xor("higher_pairs.key", "lower_pairs.key") }} = partner_pairs.key
    group by higher_pairs.key
)

select
    {% for word in words %}
    coalesce(compatible.compatible_{{ word }}, 0) as compatible_{{ word }},
    {% endfor %}
    with_bits.*
from with_bits
left join compatible on with_bits.key = compatible.key
