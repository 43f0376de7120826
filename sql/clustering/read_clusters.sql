-- The clusters, in order. In JSON, a time with a zone needs no more packages of Python.
select to_json(struct_pack(*columns(*))) as cluster_row
from {{ clusters }}
order by cluster
