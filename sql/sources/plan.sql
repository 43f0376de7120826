-- How the source's rows come about, to see whether every scan gives the same ones.
explain (format json) select * from {{ table }}
