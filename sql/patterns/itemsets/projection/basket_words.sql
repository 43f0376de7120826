{# A CTE with a row for each word of each projected basket. Joined by word, a basket meets fewer itemsets. #}
{% import "patterns/macros.sql" as macros %}
basket_words as (
    select
        *,
        {{ macros.each_word(words, "word", "bits") }}
    from {{ projected }}
)
