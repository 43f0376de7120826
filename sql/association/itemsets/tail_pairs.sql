-- Each pair of tail items in each basket. The rarer of the two is the anchor.
with numbered as (
    select
        baskets.*,
        {{ dialect.row_id("baskets") }} as basket_row
    from {{ baskets }} as baskets
    where {{ dialect.length("baskets.tail") }} > 1
),

anchored as (
    select
        *,
        {{ dialect.unnest("tail") }} as anchor
    from numbered
),

paired as (
    select
        {% for column in carried %}
        anchored.{{ column }},
        {% endfor %}
        anchored.basket_row,
        anchored.head,
        anchored.anchor,
        {{ dialect.unnest("anchored.tail") }} as partner
    from anchored
    {% if anchors %}
    where anchored.anchor in (select anchors.anchor from {{ anchors }} as anchors)
    {% endif %}
)

select *
from paired
where partner < anchor
