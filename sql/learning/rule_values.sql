-- The values that the rules name.
select {{ dialect.unnest(dialect.list_of(values | commas)) }} as value
