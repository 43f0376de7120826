-- The shop's best-known pair must be found.
select 'missing' as problem
where not exists (
    select 1
    from {{ ref('cross_sell') }}
    where product = 'gin' and offer = 'tonic' and position = 1
)
