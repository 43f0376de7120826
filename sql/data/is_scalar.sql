-- Whether a statement holds no subquery, and no call into Java.
select not regexp_matches(cast(json_serialize_sql({{ statement }}) as varchar), '(?i)"error":true|"class":"subquery"|"(try_)?(reflect|java_method)"') as is_scalar
