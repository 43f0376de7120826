-- Each anchor's {{ goal.limit }} best partners. A partner's worth is the weight of the baskets that hold both, imagined ones too.
with valued as (
    select
        pairs.anchor,
        pairs.partner,
        pairs.weight,
        pairs.count,
        partners.seller_rank,
        pairs.weight + partners.imagined_weight * partners.recent_support as worth
    from {{ pairs }} as pairs
    inner join {{ items }} as partners on pairs.partner = partners.code
    where
        not partners.is_excluded
        -- There is one spare best seller, since an item is no offer for itself.
        and (pairs.count >= {{ goal.min_count }} or partners.seller_rank <= {{ goal.limit + 1 }})
),

ranked as (
    select
        *,
        row_number() over (partition by anchor order by worth desc, seller_rank asc) as rank
    from valued
)

select *
from ranked
where rank <= {{ goal.limit }}
