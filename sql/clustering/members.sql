-- The result table `cluster_members`. The clusters are numbered from 1, the largest first.
select * replace (list_position({{ by_size }}, cluster % 1000) as cluster)
from {{ assigned }}
