{% import "patterns/macros.sql" as macros %}
-- Level {{ size }}: count each itemset's candidates in the baskets of its parent, and keep the frequent ones.
with {% include "patterns/itemsets/basket_words.sql" %},

-- An itemset's candidates lie in the word of its last item, or in a lower one.
word_pairs as (
    select
        *,
        {{ macros.each_word(words, "lower_word", "lower_bits") }}
    from basket_words
    where bits <> 0
),

baskets as (
    select
        {% if packing %}
        {{ macros.lanes(packing, "lower_bits") }}
        {% endif %}
        *
    from word_pairs
    {% if words | length > 1 %}
    where lower_bits <> 0 and (lower_word < word or (lower_word = word and bit_count(bits) > 1))
    {% endif %}
),

holders as (
    select
        {% if packing %}
        {{ packing.shifts | each("baskets.lanes_{},", "\n        ") }}
        {% else %}
        baskets.lower_bits & {{ macros.word_of("candidates", "baskets.lower_word", words) }} as bits,
        baskets.weight,
        {% endif %}
        baskets.lower_word as word,
        candidates.key,
        candidates.parent
    from baskets
    inner join {{ candidates }} as candidates on baskets.class = candidates.parent and baskets.word = candidates.word
    where baskets.bits & candidates.bit <> 0
),

{% if packing %}
-- An itemset has many rows here, so packed sums count a whole word of its candidates at once.
summed as (
    select
        key,
        word,
        {{ macros.packed_sums(packing) }} as sums
    from holders
    group by key, word
),

counted as (
    select
        summed.key,
        siblings.key as sibling,
        {{ macros.unpacked(packing, "summed.sums", "siblings.slot % 63") }} as count
    from summed
    inner join {{ candidates }} as candidates on summed.key = candidates.key
    inner join {{ level }} as siblings on candidates.parent = siblings.parent and summed.word = siblings.word
    where {{ macros.word_of("candidates", "summed.word", words) }} & siblings.bit <> 0
),
{% else %}
counted as (
    select
        holders.key,
        siblings.key as sibling,
        cast(sum(holders.weight) as bigint) as count
    from holders
    inner join {{ level }} as siblings on holders.parent = siblings.parent and holders.word = siblings.word
    where holders.bits <> 0 and holders.bits & siblings.bit <> 0
    group by holders.key, siblings.key
),
{% endif %}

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
    parents.roles | siblings.roles as roles,
    frequent.count,
    siblings.min_count
from frequent
inner join {{ level }} as siblings on frequent.sibling = siblings.key
inner join {{ candidates }} as parents on frequent.key = parents.key
where frequent.count >= siblings.min_count
-- A row past the limit is enough to show that there are too many.
limit {{ limit }}
