{% import "patterns/macros.sql" as macros %}
{% set order = ("item_count desc, segment asc, item asc, rank asc" if segmented else "item_count desc, item asc, rank asc")|safe %}
{% set is_wanted %}{% if wanted %}cast(offers.item as string) in ({{ wanted | commas }}){% endif %}{% endset %}
-- The offers, item by item from the best seller down.
with listed as (
    select
        offers.*,
        items.count as item_count
    from {{ offers }} as offers
    inner join {{ items }} as items
        on
            offers.item = items.item
            {% if segmented %}
            and offers.segment is not distinct from items.segment
            {% endif %}
    {{ macros.where(is_wanted, "offers.rank <= " ~ ranks if ranks) }}
)

{% include "reporting/association/in_order.sql" %}
