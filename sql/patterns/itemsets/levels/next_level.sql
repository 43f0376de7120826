{% import "patterns/macros.sql" as macros %}
{% set is_wide = words | length > 1 %}
{% set bits, lower_bits = ("bits", "lower_bits") if is_wide else ("mask_0", "mask_0") %}
-- Level {{ size }}: count each itemset's candidates in the baskets of its parent, and keep the frequent ones.
{% if is_wide %}
with {% include "patterns/itemsets/projection/basket_words.sql" %},

-- An itemset's candidates lie in the word of its last item, or in a lower one.
word_pairs as (
    select
        *,
        {{ macros.each_word(words, "lower_word", "lower_bits") }}
    from basket_words
    where bits <> 0
),

{% endif %}
{{ ("" if is_wide else "with ")|safe }}baskets as (
    {% if packing %}
    select
        {{ macros.lanes(packing, lower_bits) }}
        *
    {% else %}
    select *
    {% endif %}
    {% if is_wide %}
    from word_pairs
    where lower_bits <> 0 and (lower_word < word or (lower_word = word and bit_count(bits) > 1))
    {% else %}
    from {{ projected }}
    {% endif %}
),

-- The baskets that hold each itemset are those of its parent that have the bit of its last item.
holders as (
    select
        {% if packing %}
        {{ packing.shifts | each("baskets.lanes_{},", "\n        ") }}
        {% else %}
        baskets.{{ lower_bits|safe }} & {{ macros.word_of("candidates", "baskets.lower_word", words) }} as bits,
        baskets.weight,
        {% endif %}
        {% if is_wide %}
        baskets.lower_word as word,
        {% endif %}
        candidates.key,
        candidates.parent
    from baskets
    inner join {{ candidates }} as candidates on baskets.parent = candidates.parent{% if is_wide %} and baskets.word = candidates.word{% endif +%}
    where baskets.{{ bits|safe }} & candidates.bit <> 0
),

{% if packing %}
-- An itemset has many rows here, so packed sums count a whole word of its candidates at once.
summed as (
    select
        key,
        {% if is_wide %}
        word,
        {% endif %}
        {{ macros.packed_sums(packing) }} as sums
    from holders
    group by key{% if is_wide %}, word{% endif +%}
),

counted as (
    select
        summed.key,
        siblings.key as sibling,
        {{ macros.unpacked(packing, "summed.sums", "siblings.slot % 63" if is_wide else "siblings.slot") }} as count
    from summed
    inner join {{ candidates }} as candidates on summed.key = candidates.key
    inner join {{ level }} as siblings on candidates.parent = siblings.parent{% if is_wide %} and summed.word = siblings.word{% endif +%}
    where {{ macros.word_of("candidates", "summed.word", words) }} & siblings.bit <> 0
),
{% else %}
counted as (
    select
        holders.key,
        siblings.key as sibling,
        cast(sum(holders.weight) as bigint) as count
    from holders
    inner join {{ level }} as siblings on holders.parent = siblings.parent{% if is_wide %} and holders.word = siblings.word{% endif +%}
    where holders.bits <> 0 and holders.bits & siblings.bit <> 0
    group by holders.key, siblings.key
),
{% endif %}

-- The lowest minimum count sheds most rows before the joins. That of each row's own segment follows.
frequent as (
    select *
    from counted
    where count >= {{ min_count }}
)

select
    {% for word in words %}
    siblings.compatible_{{ word }},
    {% endfor %}
    {{ dialect.xor("parents.key", "siblings.item_key") }} as key,
    parents.key as parent,
    siblings.segment_id,
    siblings.anchor,
    siblings.slot,
    siblings.word,
    siblings.bit,
    siblings.id,
    siblings.item_key,
    {{ dialect.append("parents.ids", "siblings.id") }} as ids,
    parents.constraints_met | siblings.constraints_met as constraints_met,
    frequent.count,
    siblings.min_count
from frequent
inner join {{ level }} as siblings on frequent.sibling = siblings.key
inner join {{ candidates }} as parents on frequent.key = parents.key
where frequent.count >= siblings.min_count
-- A row past the limit is enough to show that there are too many.
limit {{ limit }}
