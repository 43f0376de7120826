-- Replace the earlier result in one transaction.
{% if is_owned %}
set enable_optimistic_write = true;
{% endif %}
begin transaction;
create schema if not exists {{ catalog | name }}.{{ schema | name }}
