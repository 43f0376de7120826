{# A CTE with each text that an item goes by: its own, and its label. #}
texts as (
    select distinct
        item,
        cast(item as string) as text,
        0 as is_label
    from {{ items }}
    {% if labels %}
    union all
    select distinct
        item,
        cast(label as string) as text,
        1 as is_label
    from {{ labels }}
    {% endif %}
)
