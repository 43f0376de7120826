{# CTEs that give `p_values` for the 2 x 2 tables in `rules`. #}
{% set log_factorial = dialect.log_factorial %}
margins as (
    select distinct
        count,
        antecedent_count,
        consequent_count,
        baskets
    from rules
    where count * baskets > antecedent_count * consequent_count
),

-- One-sided Fisher test: sum the chances of this count and of higher ones, until the rest cannot matter.
-- Each term is smaller than the last by a growing factor, at least that of a bell curve's tail.
tails as (
    select
        *,
        baskets - antecedent_count - consequent_count as spare,
        cast(least(
            least(antecedent_count, consequent_count) - count + 1,
            30 + 10 * sqrt(count),
            2 + 40 / ln(
                (count + 1) * (baskets - antecedent_count - consequent_count + count + 1)
                / greatest((antecedent_count - count) * (consequent_count - count), 0.5e0)
            )
        ) as bigint) as terms
    from margins
),

terms as (
    select
        *,
        {{ log_factorial("antecedent_count") }} + {{ log_factorial("baskets - antecedent_count") }}
        + {{ log_factorial("consequent_count") }} + {{ log_factorial("baskets - consequent_count") }}
        - {{ log_factorial("baskets") }} as log_scale,
        {{ dialect.unnest(dialect.counting("count", "terms")) }} as both_count
    from tails
),

p_values as (
    select
        count,
        antecedent_count,
        consequent_count,
        baskets,
        sum(exp(
            log_scale - {{ log_factorial("both_count") }} - {{ log_factorial("spare + both_count") }}
            - {{ log_factorial("antecedent_count - both_count") }} - {{ log_factorial("consequent_count - both_count") }}
        )) as p_value
    from terms
    group by count, antecedent_count, consequent_count, baskets
)
