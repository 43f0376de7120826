-- Each basket makes two trials. The even one, the cart, hides the picked item. The odd one, the page, shows only that.
select
    {% if segmented %}
    lines.segment,
    {% endif %}
    2 * lines.number + tasks.task as trial,
    tasks.task,
    lines.item,
    lines.is_picked = (tasks.task = 1) as is_shown
from {{ lines }} as lines
cross join (values (0), (1)) as tasks (task)
