{# The CTE `holding`: the rows of `named` with a wanted item in `names`. A join stays fast however many are wanted. #}
{% if wanted %}
members as (
    select
        names,
        {{ dialect.unnest("names") }} as name
    from named
),

{% endif %}
holding as (
    select * from named
    {% if wanted %}
    where names in (
        select members.names from members
        where members.name in ({{ wanted | commas }})
    )
    {% endif %}
)
