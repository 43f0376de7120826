-- The stamp that shows which run of sqlrules wrote a file.
select decode(value) as stamp
from parquet_kv_metadata({{ file }})
where key = encode('sqlrules')
