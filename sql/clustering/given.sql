-- The starting centres of each trial, as they were worked out. Text is read much faster than so many numbers.
select
    unnest({{ trials }}) as trial,
    unnest({{ clusters }}) as cluster,
    cast(unnest({{ centres }}) as float[{{ dimensions }}]) as centre
