-- Give each partner a slot in its anchor's masks. Head items keep their own bits; tail partners follow on.
select
    *,
    cast(case
        when partner_rank < 63 then partner_rank
        else 62 + row_number() over (partition by anchor, partner_rank < 63 order by partner)
    end as int) as slot
from {{ pairs }}
