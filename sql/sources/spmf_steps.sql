-- A row for each item of each step. A step ends with -1, and may start with its time, as in <3>.
with sequences as (
    select
        line_number,
        string_split(regexp_replace(content, '\[[-\d.]+\]|\([-\d.]+\)|-2( SUtility:.*)?$', '', 'g'), '-1') as steps
    from {{ lines }}
    where not is_remark
),

steps as (
    select
        line_number,
        unnest(range(len(steps))) as place,
        unnest(steps) as step
    from sequences
),

members as (
    select
        line_number,
        coalesce(try_cast(regexp_extract(step, '<(\d+)>', 1) as bigint), place) as step,
        unnest(string_split(trim(regexp_replace(step, '<\d+>', '')), ' ')) as item
    from steps
)

select
    {{ file }} || ':' || members.line_number as sequence,
    members.step,
    coalesce(item_names.item_name, nullif(members.item, '')) as item
from members
left join {{ names }} as item_names on members.item = item_names.item
where members.item <> '' or members.step = 0
