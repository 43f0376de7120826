-- The one basket. Its items' numbers serve as their codes.
select
    1 as basket,
    1 as segment_id,
    0 as head,
    {{ dialect.list_of(numbers | commas) }} as tail,
    {{ size }} as size
