{# Row estimates after `unnest` are far too low, so the planner could hash the huge side of a join, or group it twice. #}
set disabled_optimizers = 'compressed_materialization{% if is_fixed %},join_order,build_side_probe_side,partial_aggregate_pushdown{% endif %}'
