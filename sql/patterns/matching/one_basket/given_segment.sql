-- The segment that was given.
select cast({{ segment }} as string) as segment
