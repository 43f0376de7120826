-- Mark it as written by this run. sqlrules replaces nothing that lacks such a mark.
comment on {{ kind }} {{ target }} is {{ stamp }}
