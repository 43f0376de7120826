-- How a DataFrame's rows come about, to see whether every scan gives the same ones.
explain extended select * from {{ table }}
