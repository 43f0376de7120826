-- Remove the tables that read_csv made.
drop table if exists {{ rejects }};
drop table if exists {{ scans }}
