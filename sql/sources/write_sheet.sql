-- Write a sheet's cells as CSV.
copy {{ cells }} to {{ file }} (format csv, header false)
