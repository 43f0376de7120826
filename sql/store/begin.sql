-- Replace the earlier result in one transaction.
{% if is_owned %}
set enable_optimistic_write = true;
-- Merging the row groups that each thread left half full would write them all again.
set max_vacuum_tasks = 0;
{% endif %}
begin transaction;
create schema if not exists {{ catalog | name }}.{{ schema | name }}
