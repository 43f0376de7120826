{% import "patterns/macros.sql" as macros %}
-- Each pair of tail items in each basket. {{ ("Each" if both_ways else "The rarer")|safe }} of the two is the anchor{% if both_ways %} in turn{% endif %}.
{% if width %}
-- In the sieve, each anchor has {{ width }} cells for its partners.
{% endif %}
with numbered as (
    select
        baskets.*,
        {% if full_weight %}
        {{ macros.evidence(full_weight, "baskets.") }} as weight,
        {% endif %}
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

{% if width %}
placed as (
    select
        *,
        anchor * {{ width }} as first_cell
    from anchored
),

{% endif %}
paired as (
    select
        {% if width %}
        anchored.first_cell,
        {% endif %}
        {% if per_basket %}
        anchored.basket,
        {% endif %}
        {% if full_weight %}
        anchored.weight,
        {% endif %}
        anchored.basket_row,
        anchored.head,
        anchored.anchor,
        {{ dialect.unnest("anchored.tail") }} as partner
    from {{ ("placed as " if width else "")|safe }}anchored
    {% if anchors %}
    where anchored.anchor in (select anchors.anchor from {{ anchors }} as anchors)
    {% endif %}
)

{% if width %}
select
    *,
    first_cell | (partner & {{ width - 1 }}) as cell
{% else %}
select *
{% endif %}
from paired
where partner {{ ("<>" if both_ways else "<")|safe }} anchor
