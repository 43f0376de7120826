-- Read JSON, with types that fit every record. Only an ISO date is taken for a date.
select *
from
    read_json(
        {{ file }},
        sample_size = -1,
        hive_partitioning = false,
        case_insensitive_keys = true,
        field_appearance_threshold = 0,
        map_inference_threshold = -1,
        dateformat = '%Y-%m-%d',
        timestampformat = 'iso'
    )
