-- The values of each row as text, in the order of the attributes. A sparse row is pairs of a place and a value.
{% from "sources/macros.sql" import whole_lines %}
with file_lines as (
    select
        line,
        row_number() over () + {{ skip }} as line_number
    from
        {{ whole_lines(file, skip, longest_line) }}
),

tokenized as (
    select
        line_number,
        line,
        list_filter(regexp_extract_all(line, {{ value ~ "|[{}]|%.*" }}), lambda token: not starts_with(token, '%')) as tokens
    from file_lines
),

data_rows as (
    select
        line_number,
        line,
        tokens[1] = '{' as is_sparse,
        list_contains(tokens[2:], '{') as is_weighted,
        list_transform(
            if(tokens[1] = '{', tokens[2:-2], tokens),
            lambda token: case
                when regexp_matches(token, '^["'']') then regexp_replace(regexp_replace(token[2:-2], '\\[nrt]', ' ', 'g'), '\\(.)', '\1', 'g')
                when token <> '?' then token
            end
        ) as words,
        if(tokens[1] = '{', list_transform(list_slice(tokens, 2, -2, 2), lambda token: try_cast(token as int) + 1), null) as places,
        tokens[-1] = '}' as is_closed,
        cast({{ attributes | map(attribute="omitted") | list }} as varchar[]) as omitted_values
    from tokenized
    where len(tokens) > 0
)

select
    line_number,
    line,
    is_weighted,
    case
        when is_sparse then is_closed and len(words) = 2 * len(list_filter(places, lambda place: place between 1 and {{ attributes | length }}))
        else len(words) = {{ attributes | length }}
    end as fits,
    if(
        is_sparse,
        list_transform(
            range(1, {{ attributes | length + 1 }}),
            lambda place: if(list_contains(places, place), words[2 * list_position(places, place)], omitted_values[place])
        ),
        words
    ) as cells
from data_rows
