-- The result table `cluster_members`. The clusters are numbered from 1, the largest first.
select * replace (list_position({{ by_size }}, cluster % {{ k }}) as cluster)
from {{ assigned }}
