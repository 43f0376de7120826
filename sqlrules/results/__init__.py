"""Result tables: the run that makes them, saving, opening and display."""
