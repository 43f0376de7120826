{% from "data/macros.sql" import folded, loose, spelled %}
{% from "sources/text.sql" import trimmed %}
{% macro compared(text) %}{{ folded(loose(text)) if any_case else loose(text) }}{% endmacro %}
-- The one basket of --items, as lines. Each name is an item, or else the label of one, or else another spelling of either.
with given as (
    select distinct {{ trimmed("name"|safe) }} as name
    from (values {{ names | each("({})") }}) as names (name)
),

known as (
    select
        {{ spelled("item"|safe, kind) }} as item,
        label
    from {{ items }}
    {% if parents %}
    union distinct
    select
        item,
        item as label
    from {{ parents }}
    {% endif %}
),

matched as (
    select
        given.name,
        known.item,
        rank() over (partition by given.name order by known.item = given.name desc, known.label = given.name desc) as place
    from given
    left join known on {{ compared("given.name") }} in ({{ compared("known.item") }}, {{ compared("known.label") }})
),

held as (
    select distinct
        coalesce(matched.item, matched.name) as item,
        matched.item is not null as is_known
    from matched
    where matched.place = 1
    {% if parents %}
),

with_parents as (
    select
        item,
        is_known
    from held
    union all
    select
        parents.parent as item,
        true as is_known
    from held
    inner join {{ parents }} as parents on held.item = parents.item
    {% endif %}
)

select
    {% if segmented %}
    cast({{ segment }} as string) as segment,
    {% endif %}
    1 as basket,
    item,
    is_known
from {{ ("with_parents" if parents else "held")|safe }}
