-- Save a view of the result tables.
create or replace view {{ target }} as
{{ select }}
