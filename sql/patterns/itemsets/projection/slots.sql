-- Give each partner a slot in its anchor's masks. A head item keeps its own slot, and tail items follow from 63 on.
select
    *,
    cast(case
        when partner_local_code < 63 then partner_local_code
        else 62 + row_number() over (partition by anchor, partner_local_code < 63 order by partner)
    end as int) as slot
from {{ pairs }}
