{# The end of a listing: the first rows of `listed` in the given `order`. A long one is numbered, to be read in pages. #}
{% if is_numbered %}
select
    *,
    row_number() over (order by {{ order }}) as place_in_listing
{% else %}
select *
{% endif %}
from listed
{% if limit %}
order by {{ order }}
limit {{ limit }}
{% endif %}
