-- The lists of best sellers that serve the basket.
select
    1 as segment_id,
    {{ dialect.unnest(dialect.list_of(seller_lists | commas)) }} as seller_list
