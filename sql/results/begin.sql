-- Replace the earlier result in one transaction.
begin transaction;
create schema if not exists {{ catalog | name }}.{{ schema | name }}
