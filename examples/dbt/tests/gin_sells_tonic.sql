-- The shop's best-known pair must be found.
select 'missing' as problem
where not exists (
    select 1
    from {{ ref('cross_sell') }}
    where item = 'gin' and offer = 'tonic' and rank = 1
)
