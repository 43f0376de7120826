-- Keep the leading trials, and add copies of the best that each lack one centre. The others close up behind it.
select
    trial,
    cluster,
    centre
from {{ centres }}
where trial in ({{ kept | commas }})
union all
select
    variants.trial,
    centres.cluster - cast(centres.cluster > variants.trial % {{ k }} as integer) as cluster,
    centres.centre
from {{ centres }} as centres
cross join (values {{ variants | each("({})") }}) as variants (trial)
where centres.trial = {{ kept[0] }} and centres.cluster <> variants.trial % {{ k }}
