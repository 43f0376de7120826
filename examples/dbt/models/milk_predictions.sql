-- Predict each row's class from the first decision rule that fires on it.
with decided as (
    select
        source.*,
        case
            when "has_cereal" = true then 1
            when "has_bread" = true then 2
            else 3
        end as rule_position
    from {{ ref('orders') }} as source
)

select
    decided.*,
    case decided.rule_position
        when 1 then 'yes'
        when 2 then 'yes'
        when 3 then 'no'
    end as prediction,
    case decided.rule_position
        when 1 then 0.6944444444444444e0
        when 2 then 0.5943396226415094e0
        when 3 then 0.8352941176470589e0
    end as confidence,
    case decided.rule_position
        when 1 then 0.6944444444444444e0
        when 2 then 0.5943396226415094e0
        when 3 then 0.8352941176470589e0
    end as probability
from decided
