{# A time with no zone is in UTC, where it is compared with one that has a zone. #}
{{ dialect.in_utc(column) if has_zone else dialect.from_utc(column) }}
